import { useEffect, useState } from "preact/hooks";
import type { Receipt } from "../../api";
import { onReceiptSaved, receiptsOf } from "./receiptStore";

/** Oldest first. A move is shown before its receipt is checked, so more may come at any time. */
export function useReceipts(match: string): Receipt[] {
  const [receipts, setReceipts] = useState<Receipt[]>([]);
  useEffect(() => {
    const look = () => setReceipts(receiptsOf(match));
    look();
    return onReceiptSaved(look);
  }, [match]);
  return receipts;
}
