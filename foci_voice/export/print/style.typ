// The manuscript, and the measures of each layout.

#let book = json("book.json")

#let design = (
  compact: (size: 9.5pt, leading: 0.5em, columns: 3, margin: (x: 17mm, top: 17mm, bottom: 20mm), list-columns: 3),
  album: (size: 11.5pt, leading: 0.6em, columns: 1, margin: (x: 24mm, top: 24mm, bottom: 24mm), list-columns: 2),
  large: (size: 18pt, leading: 0.65em, columns: 1, margin: (x: 22mm, top: 26mm, bottom: 26mm), list-columns: 1),
).at(book.layout)

#let sheet = (a4: (width: 210mm, height: 297mm), letter: (width: 8.5in, height: 11in)).at(book.paper)
#let area = (width: sheet.width - 2 * design.margin.x, height: sheet.height - design.margin.top - design.margin.bottom)
#let gutter = 6mm

// Large print is black, upright and never smaller than its body text.
#let large = book.layout == "large"
#let accent = if large { black } else { rgb("#7a2e1d") }
#let quiet = if large { black } else { luma(85) }
#let small = if large { 1em } else { 0.88em }
#let slanted = if large { "normal" } else { "italic" }
#let hairline = 0.4pt + luma(150)

// Typst falls back on any installed font; these are named so that Chinese gets one face throughout.
#let fonts = ("Libertinus Serif", "Noto Serif CJK SC", "Songti SC", "SimSun")

#let spaced-caps(body) = if large { body } else { text(tracking: 0.08em, smallcaps(all: true, body)) }
#let anchor(position) = label("photo-" + str(position))

// The picture at the largest size that fits, or a blank frame.
#let picture(position, width, height) = {
  let entry = book.entries.at(position)
  if entry.shape == none {
    rect(width: calc.min(width, 90mm), height: calc.min(width, 90mm) * 0.6, stroke: hairline, fill: luma(247))[
      #align(center + horizon, text(fill: quiet, style: slanted)[Picture not available])
    ]
  } else {
    let width = calc.min(width, height * entry.shape)
    image(str(position) + ".jpg", width: width, height: width / entry.shape, fit: "stretch", alt: entry.alt)
  }
}
