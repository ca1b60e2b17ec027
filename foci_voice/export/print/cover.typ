// The keepsake's cover, as it lies flat: back, spine, front. It holds none of the stories.

#import "style.typ": *

#let (width, height, spine, wrap) = (book.sheet.width, book.sheet.height, book.spine, book.wrap).map(n => n * 1pt)
#let (cloth, cream, gilt) = (rgb("#5c2318"), rgb("#f7f0e1"), rgb("#d9b779"))

#set document(title: book.title, keywords: book.mark)
#set page(width: 2 * width + spine, height: height, bleed: wrap, margin: 0pt, fill: cloth)
#show: typeface
#set text(fill: cream)

// With the white border of an old print.
#let mounted(frame, border) = if frame.file != none {
  box(fill: cream, inset: border, image(frame.file, width: frame.width * 1pt, height: frame.height * 1pt, fit: "stretch", alt: frame.alt))
}

// At the largest size, up to this one, at which it fits.
#let sized(words, size, room, most-height) = context {
  let set-at(size) = block(width: room, par(leading: 0.42 * size, text(size: size, words)))
  let size = size
  while size > 4pt and measure(set-at(size)).height > most-height { size *= 0.92 }
  set-at(size)
}

#let panel(x, body) = place(top + left, dx: x, box(width: width, height: height, inset: 17mm, align(center, body)))
#let room = width - 56mm
#let extent = text(size: 12pt, fill: gilt, spaced-caps((book.extent, book.span).filter(part => part != "").join(" · ")))

#panel(0pt, {
  v(1fr)
  book.back.map(frame => mounted(frame, 1.5mm)).join(h(4mm))
  v(7mm)
  extent
  v(1.2fr)
})

#if book.has_lettering and spine > 0.22in {
  place(top + left, dx: width, box(width: spine, height: height, place(center + horizon, rotate(90deg, reflow: true, context {
    let words(size) = text(size: size, top-edge: "ascender", bottom-edge: "descender")[
      #book.title#if book.part != "" [ · #book.part]#h(2em)#text(fill: gilt, book.span)
    ]
    let size = calc.min(16pt, (spine - 0.125in) * 0.85)
    let natural = measure(words(size)).width
    box(width: height - 30mm, align(center, words(size * calc.min(1, (height - 40mm) / natural))))
  }))))
}

#panel(width + spine, rect(width: 100%, height: 100%, stroke: 0.7pt + gilt, inset: 8mm, {
  v(1fr)
  sized(book.title, 36pt, room, 0.12 * height)
  if book.part != "" { sized(book.part, 16pt, room, 6mm) }
  v(1fr)
  for frame in book.front { mounted(frame, 2.5mm) }
  v(1fr)
  sized(emph(book.byline), 17pt, room, 11mm)
  if book.span != "" { text(size: 13pt, fill: gilt, spaced-caps(book.span)) }
  v(0.7fr)
}))
