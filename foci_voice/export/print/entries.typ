// One photograph in each layout.

#import "style.typ": *

// A few lines are kept whole. More must be free to break, or they would be lost at the foot of the page.
#let passage(words, ..settings) = block(width: 100%, breakable: words.len() > 240, ..settings)

// The label is where the indexes point.
#let plate(position, width, height, ..spacing) = [
  #block(width: 100%, breakable: false, sticky: true, ..spacing, picture(position, width, height))#anchor(position)
]

#let caption(entry, title-size) = passage(entry.title + entry.who.sum(default: "") + entry.setting, sticky: true, below: 0.9em, {
  let number = text(fill: accent, number-type: "lining", entry.number)
  set par(spacing: design.leading)
  par(text(weight: "bold", size: title-size)[#number#h(0.55em)#entry.title])
  for line in entry.who { par(line) }
  if entry.setting != "" { par(text(style: slanted, fill: quiet, entry.setting)) }
})

#let story(entry, ..settings) = passage(entry.story.map(part => part.text).join(" " * 40) + entry.earlier, above: 0pt, ..settings, {
  for part in entry.story { par(if part.by != "" { emph(part.by + ": ") } + part.text) }
  if entry.earlier != "" { par(text(size: small, fill: quiet)[Earlier caption: #entry.earlier]) }
})

#let compact(position, entry) = {
  plate(position, (area.width - 2 * gutter) / 3, area.height / 5.7, above: 5.5mm, below: 2.4mm)
  caption(entry, 1em)
  story(entry)
}

#let album(position, entry, opens-chapter: false) = {
  if entry.favourite and not opens-chapter { pagebreak(weak: true); v(2fr) }
  {
    set align(center)
    plate(position, area.width, area.height * if entry.favourite { 0.68 } else { 0.3 }, above: 11mm, below: 4mm)
    caption(entry, 1.15em)
  }
  align(if entry.story.map(part => part.text).sum(default: "").len() < 150 { center } else { start }, story(entry, inset: (x: 17mm)))
  if entry.favourite { v(3fr); pagebreak(weak: true) }
}

#let large-print(position, entry) = {
  plate(position, area.width, area.height * 0.5, above: 16mm, below: 6mm)
  caption(entry, 1.2em)
  story(entry)
}

#let chapter(group) = {
  if design.columns == 1 { pagebreak(weak: true) }
  heading(group.name)
  for position in group.members {
    let album = album.with(opens-chapter: position == group.members.first())
    (compact: compact, album: album, large: large-print).at(book.layout)(position, book.entries.at(position))
  }
}
