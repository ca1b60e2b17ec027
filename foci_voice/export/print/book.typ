// The compact or large book, from cover to indexes. Printed page numbers are those that a PDF viewer shows.

#import "style.typ": *
#import "entries.typ": chapter, picture, sheet
#import "indexes.typ": finding-list, index, undescribed, whos-who

#set document(title: book.title, description: book.extent + " " + book.byline)
#set page(..sheet, margin: design.margin)
#show: typeface

#show heading: title => block(width: 100%, above: 2.4em, below: 1.2em, inset: (bottom: 0.6em), stroke: (bottom: 0.6pt + accent))[
  #text(size: design.size * 1.8, weight: if large { "bold" } else { "regular" }, fill: accent, title.body)
]

#let dedication = text(style: slanted, book.dedication)
#let fits-cover = book.dedication.len() < 250 and book.dedication.split("\n").len() < 6

#page(margin: 16mm, rect(width: 100%, height: 100%, stroke: 0.6pt + accent, inset: 16mm, {
  set align(center)
  set text(size: calc.max(design.size, 14pt))
  v(2fr)
  par(leading: 0.4em, text(size: if book.title.len() < 60 { 36pt } else { 24pt }, fill: accent, book.title))
  if book.part != "" { v(5mm); text(size: 1.4em, book.part) }
  if book.byline != "" { v(5mm); text(size: 1.2em, style: slanted, book.byline) }
  v(1fr)
  if book.cover != none { picture(book.cover, 75mm, 75mm) } else { line(length: 24mm, stroke: 0.6pt + accent) }
  v(1fr)
  if fits-cover { pad(x: 10mm, dedication) }
  v(2fr)
  text(fill: quiet, spaced-caps((book.extent, book.span).filter(part => part != "").join(" · ")))
}))

#if not fits-cover { page(margin: 42mm, text(size: calc.max(design.size, 14pt), dedication)) }

#page(margin: (x: if large { design.margin.x } else { 42mm }, y: 40mm), {
  set text(size: calc.max(design.size, 12pt))
  show outline.entry: set block(above: 1em)
  set outline.entry(fill: repeat(gap: 0.35em, text(fill: quiet)[.]))
  outline(title: [Contents])
  v(2.5em)
  set text(size: small, fill: quiet)
  how-to-read + left-out
})

#set page(footer: context {
  set text(size: small, fill: quiet)
  grid(columns: (1fr, auto), column-gutter: 1em, running-title(design.margin.x, design.margin.top), str(here().page()))
})

#{
  set page(columns: design.columns)
  for group in book.chapters { chapter(group) }
}

#whos-who()
#index([Index of people], book.people)
#index([Index of places], book.places)
#index([Index of decades], book.decades)
#finding-list()
#undescribed()
