// The manuscript, and the measures of each layout.

#let book = json("book.json")

#let design = (
  compact: (size: 9.5pt, leading: 0.5em, columns: 3, margin: (x: 17mm, top: 17mm, bottom: 20mm), list-columns: 3),
  album: (size: 11.5pt, leading: 0.62em, list-columns: 2),
  keepsake: (size: 11pt, leading: 0.62em, list-columns: 2),
  large: (size: 18pt, leading: 0.65em, columns: 1, margin: (x: 22mm, top: 26mm, bottom: 26mm), list-columns: 1),
).at(book.layout)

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
#let within(length, least, most) = calc.max(least, calc.min(length, most))

#let blank-frame(width, height) = rect(width: width, height: height, stroke: hairline, fill: luma(247))[
  #align(center + horizon, text(fill: quiet, style: slanted)[Picture not available])
]

#let code-side = book.at("code_side", default: 0) * 1mm
#let qr-code(file) = image(file, width: code-side, alt: "A QR code that opens this photograph in the archive")

#let typeface(body) = {
  set text(font: fonts, size: design.size, lang: book.language.split(regex("[-_]")).first())
  set text(number-type: if large { "lining" } else { "old-style" })
  set par(leading: design.leading, spacing: design.leading + 0.35em, linebreaks: "optimized")
  set columns(gutter: gutter)
  body
}

#let how-to-read = {
  [The number beside each photograph never changes, so it can be pencilled on the back of the print.]
  if code-side > 0mm [ Point a phone’s camera at the square code to open the photograph, with any recording of its story.]
}

#let left-out = if book.waiting != "" [ Not yet described, and so not in this book: #book.waiting.]

// The heading of the section that this page opens in, given the top left of the type area.
#let running-title(left, top) = {
  let has-begun(at) = at.page < here().page() or (at.page == here().page() and at.x < left + 5mm and at.y < top + 5mm)
  let earlier = query(heading).filter(title => has-begun(title.location().position()))
  if earlier != () { spaced-caps(earlier.last().body) }
}
