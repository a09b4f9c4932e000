import type { ComponentChildren } from "preact";

/** A section of a page, named by its heading. */
export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
