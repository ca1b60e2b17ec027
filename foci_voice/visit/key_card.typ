// Large print: black, upright, and 17 points or more.

#let card = json(bytes(sys.inputs.card))

#set document(title: "Foci Voice key card")
#set page(paper: card.paper, margin: 12mm)
#set text(size: 17pt)
#set par(leading: 0.45em, spacing: 0.6em)
#show heading: it => block(above: 16pt, below: 10pt, width: 100%, inset: (bottom: 5pt), stroke: (bottom: 1pt), text(20pt, it.body))

#let key(label, size: 17pt) = box(stroke: 1.2pt, radius: 4pt, inset: (x: 6pt), outset: (y: 3.5pt), text(size, font: "DejaVu Sans Mono", weight: "bold", label))

#grid(
  columns: (1fr, auto), column-gutter: 8pt, align: horizon,
  layout(room => {
    let title = text(26pt, weight: "bold", card.title)
    scale(calc.min(1, room.width / measure(title).width) * 100%, reflow: true, box(width: measure(title).width, title))
  }),
  image("icon.svg", height: 14mm, alt: "The Foci Voice icon"),
)

#block(width: 100%, stroke: 2pt, radius: 8pt, inset: 13pt)[
  #set text(20pt)
  #set enum(spacing: 0.85em)
  #set par(leading: 0.6em)
  + Open *Foci Voice* on your desktop.
  + Hold #key(card.talk, size: 20pt) and say who, where and when. \
    Then let go. Or tap it to start, and tap it to stop.
  + Press #key("→", size: 20pt) for the next photo. It all saves itself.
]

#if card.sayings != () [
  = Things you can say
  #grid(
    columns: (1fr, 1fr), row-gutter: 9pt,
    ..card.sayings.map(((words, does)) => (strong[“#words”], does)).flatten(),
  )
]

= The other keys
#let key-list(keys) = grid(
  columns: 2, column-gutter: 7pt, row-gutter: 10pt, align: (center + horizon, horizon),
  ..keys.map(((label, does)) => (key(label), does)).flatten(),
)
#grid(columns: (auto, 1fr), column-gutter: 10pt, ..card.keys.chunks(calc.ceil(card.keys.len() / 2)).map(key-list))

#v(1fr)
*If you are stuck, ring* #box(width: 1fr, line(length: 100%))
