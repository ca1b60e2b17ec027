// The back of the book. Everything arrives sorted; only the page numbers are worked out here.

#import "style.typ": *

#let page-of(position) = locate(anchor(position)).page()

// "3, 5–7, 12"
#let pages-of(members) = {
  let runs = ()
  for page in members.map(page-of) {
    if runs != () and page <= runs.last().last() + 1 { runs.last().last() = page } else { runs.push((page, page)) }
  }
  runs.map(run => run.dedup().map(str).join("–")).join(", ")
}

// Typst fills one column before the next, so a short list is shared out between them here.
#let section(title, note, count, items, line) = if items != () {
  let is-short = items.len() <= 20 * count
  let lines(items) = context for item in items { par(hanging-indent: 1.2em, line(item)) }
  if not is-short { pagebreak(weak: true) }
  heading(title)
  block(sticky: true, below: 1.3em, text(style: slanted, fill: quiet, note))
  set par(spacing: design.leading + 0.2em)
  if is-short and count > 1 {
    let shares = items.chunks(calc.ceil(items.len() / count)).map(lines)
    let list = grid(columns: (1fr,) * count, column-gutter: gutter, ..shares)
    layout(room => block(breakable: measure(list, width: room.width).height > 0.7 * room.height, list))
  } else {
    columns(count, lines(items))
  }
}

#let whos-who() = section(
  [Who’s who], [As they were spoken of.], calc.min(2, design.list-columns),
  book.people.filter(person => person.about != ""),
  person => [#strong(person.name)#h(0.6em)#person.about],
)

#let index(title, groups) = section(title, [The numbers are pages.], design.list-columns, groups, group => {
  group.name
  if group.note != "" { text(fill: quiet, " (" + group.note + ")") }
  "\u{2002}" + pages-of(group.members)
})

#let finding-list() = {
  let digits = book.entries.at(book.by_number.last()).caption.number.len()
  let note = [From the number pencilled on a print to its scan and its page.]
  set text(number-type: "lining")
  section([Photographs by number], note, design.list-columns, book.by_number, position => {
    let entry = book.entries.at(position).caption
    let padding = "\u{2007}" * (digits - entry.number.len()) // each as wide as a digit
    text(weight: "bold", fill: accent, padding + entry.number)
    "\u{2002}" + entry.file + " "
    box(width: 1fr, stroke: (bottom: (paint: luma(130), thickness: 0.5pt, dash: "loosely-dotted")))
    " " + str(page-of(position))
  })
}

#let undescribed() = section(
  [Not yet described], [Scans that are waiting for their story.], design.list-columns, book.undescribed, file => file,
)
