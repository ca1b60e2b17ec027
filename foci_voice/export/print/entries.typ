// One photograph in each layout. Only the picture and its caption are kept together:
// a story in an unbreakable block would lose its end at the foot of the page.

#import "style.typ": *

#let caption(entry, title-size) = {
  let number = text(fill: accent, number-type: "lining", entry.number)
  set par(spacing: design.leading)
  text(weight: "bold", size: title-size)[#number#h(0.55em)#entry.title]
  if entry.who != "" { parbreak(); entry.who }
  if entry.setting != "" { parbreak(); text(style: slanted, fill: quiet, entry.setting) }
}

#let story(entry) = {
  for paragraph in entry.story { par(paragraph) }
  if entry.earlier != "" { par(text(size: small, fill: quiet)[Earlier caption: #entry.earlier]) }
}

// Sticky, so that the story starts under its picture; the label is where the indexes point.
#let head(position, entry, above: 0pt, below: 0pt, body) = [
  #block(breakable: false, sticky: entry.story != (), width: 100%, above: above, below: below, body)#anchor(position)
]

#let compact(position, entry) = {
  let width = (area.width - 2 * gutter) / 3
  head(position, entry, above: 6.5mm, below: 0.8em, {
    block(below: 2.6mm, picture(position, width, area.height / 5))
    caption(entry, 1em)
  })
  story(entry)
}

#let album(position, entry) = {
  let share = if entry.favourite { 0.72 } else { 0.33 }
  if entry.favourite { pagebreak(weak: true) }
  head(position, entry, above: 12mm, below: 1.1em, {
    set align(center)
    block(below: 4.5mm, picture(position, area.width, area.height * share))
    caption(entry, 1.15em)
  })
  if entry.story != () or entry.earlier != "" { pad(x: 17mm, story(entry)) }
  if entry.favourite { pagebreak(weak: true) }
}

#let large-print(position, entry) = {
  head(position, entry, above: 16mm, below: 1.2em, {
    block(below: 6mm, picture(position, area.width, area.height * 0.5))
    caption(entry, 1.2em)
  })
  story(entry)
}

#let photograph(position) = {
  let set-out = (compact: compact, album: album, large: large-print).at(book.layout)
  set-out(position, book.entries.at(position))
}
