// One photograph in the compact and large layouts.

#import "style.typ": *

#let sheet = (a4: (width: 210mm, height: 297mm), letter: (width: 8.5in, height: 11in)).at(book.paper)
#let area = (width: sheet.width - 2 * design.margin.x, height: sheet.height - design.margin.top - design.margin.bottom)

// The picture at the largest size that fits, or a blank frame.
#let picture(position, width, height) = {
  let entry = book.entries.at(position)
  if entry.shape == none {
    blank-frame(calc.min(width, 90mm), calc.min(width, 90mm) * 0.6)
  } else {
    let width = calc.min(width, height * entry.shape)
    image(str(position) + ".jpg", width: width, height: width / entry.shape, fit: "stretch", alt: entry.caption.alt)
  }
}

// A few lines are kept whole. More must be free to break, or they would be lost at the foot of the page.
#let passage(words, ..settings) = block(width: 100%, breakable: words.len() > 240, ..settings)

// The label is where the indexes point.
#let plate(position, width, height, ..spacing) = [
  #block(width: 100%, breakable: false, sticky: true, ..spacing, picture(position, width, height))#anchor(position)
]

#let caption(entry, title-size) = {
  let (number, title, who, setting, teller, ..) = entry.caption
  let lines = {
    set par(spacing: design.leading)
    par(text(weight: "bold", size: title-size)[#text(fill: accent, number-type: "lining", number)#h(0.55em)#title])
    for line in who { par(line) }
    for line in (setting, teller).filter(line => line != "") { par(text(style: slanted, fill: quiet, line)) }
  }
  passage(title + who.sum(default: "") + setting, sticky: true, below: 0.9em, {
    if entry.code == none { lines } else { grid(columns: (1fr, auto), column-gutter: 2.5mm, lines, qr-code(entry.code)) }
  })
}

#let story(entry) = passage(entry.story.map(part => part.text).join(" " * 40) + entry.earlier, above: 0pt, {
  for part in entry.story { par(if part.by != "" { emph(part.by + ": ") } + part.text) }
  if entry.earlier != "" { par(text(size: small, fill: quiet)[Earlier caption: #entry.earlier]) }
})

#let compact(position, entry) = {
  plate(position, (area.width - 2 * gutter) / 3, area.height / 5.7, above: 5.5mm, below: 2.4mm)
  caption(entry, 1em)
  story(entry)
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
    (compact: compact, large: large-print).at(book.layout)(position, book.entries.at(position))
  }
}
