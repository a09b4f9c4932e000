import type { ComponentChildren } from "preact";

/** A section of a page, named by its heading. `tone` gives it more classes. */
export function Card({ title, tone = "", children }: { title: string; tone?: string; children: ComponentChildren }) {
  return (
    <section class={`card stack ${tone}`} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
