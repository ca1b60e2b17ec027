// The keepsake or the album, from title page to indexes. Printed page numbers are those that a PDF viewer shows.

#import "style.typ": *
#import "plate.typ": across, framed, is-made, label-text, spaces
#import "bands.typ": chapter, outer-is-right
#import "family.typ": family-tree, whos-who
#import "indexes.typ": finding-list, index, undescribed

#let (width, height, inside, outside, top: head, bottom: foot, bleed) = book.sheet.pairs().map(((name, n)) => (name, n * 1pt)).to-dict()
#let down = height - head - foot
#let is-bound = book.layout == "keepsake"

#set document(title: book.title, description: book.extent + " " + book.byline)
#set page(width: width, height: height, bleed: bleed, binding: left, margin: (inside: inside, outside: outside, top: head, bottom: foot))
#show: typeface

// As high as the pages were planned for, unless a long name needs more.
#show heading: title => block(width: 100%, above: 12mm, below: 0pt, sticky: true, context {
  let is-long = measure(text(size: 28pt, title.body)).width > across
  set text(size: if is-long { 14pt } else { 28pt }, weight: "regular", fill: accent)
  let words = block(width: across, title.body)
  let band = spaces.heading - 9mm
  block(width: 100%, height: calc.max(band, measure(words).height + 4.5mm), inset: (bottom: 4.5mm), stroke: (bottom: 0.5pt + accent), {
    align(bottom, words)
  })
  v(9mm)
})

#page({
  set align(center)
  v(1fr)
  text(size: if book.title.len() < 40 { 32pt } else { 22pt }, fill: accent, block(below: 7mm, par(leading: 0.42em, book.title)))
  if book.part != "" { par(text(size: 15pt, book.part)) }
  if book.byline != "" { par(text(size: 14pt, style: "italic", book.byline)) }
  v(1.2fr)
  if is-made(book.frontispiece) { framed(book.frontispiece) }
  v(1.2fr)
  text(fill: quiet, spaced-caps((book.extent, book.span).filter(part => part != "").join(" · ")))
})

#if book.dedication != "" {
  page({
    v(2fr)
    if is-made(book.dedicated_picture) { block(width: 100%, below: 11mm, align(center, framed(book.dedicated_picture))) }
    block(width: 100%, inset: (x: 14%), align(if book.dedication.len() < 400 { center } else { left }, text(size: 14pt, style: "italic", book.dedication)))
    v(3fr)
  })
}

#page({
  heading(outlined: false)[Contents]
  context {
    let titles = query(heading.where(outlined: true))
    let leader = box(width: 1fr, inset: (x: 2mm), repeat(gap: 0.45em, text(fill: luma(140))[.]))
    let others = titles.len() - book.thumbnails.len()
    let step = within((down - spaces.heading - 24mm - others * 7.5mm) / calc.max(1, book.thumbnails.len()), 8mm, 24mm)
    for (at, title) in titles.enumerate() {
      let entry = link(title.location(), text(size: 1.15em)[#title.body#leader#title.location().page()])
      let frame = book.thumbnails.at(at, default: none)
      let thumbnail = if is-made(frame) {
        let share = calc.min(1, (step - 3mm) / 20mm)
        framed(frame + (width: frame.width * share, height: frame.height * share))
      }
      block(spacing: 0pt, inset: (x: 6%), grid(
        columns: (if book.thumbnails == () { 0mm } else { 36mm }, 1fr),
        rows: if at < book.thumbnails.len() { step } else { auto },
        inset: (y: if at < book.thumbnails.len() { 0mm } else { 2.2mm }),
        align: (center + horizon, left + horizon),
        thumbnail, entry,
      ))
    }
  }
  v(8mm, weak: true)
  v(1fr)
  pad(x: 6%, text(size: small, fill: quiet, how-to-read + if not is-bound { left-out }))
})

#set page(footer-descent: 7mm, footer: context {
  set text(size: 9pt, fill: quiet)
  let parts = (running-title(width, head + bleed), text(fill: accent, str(here().page())))
  if outer-is-right() { align(right, parts.join(h(1.4em))) } else { parts.rev().join(h(1.4em)) }
})

#for (group, pages) in book.chapters.zip(book.pages) { chapter(group, pages) }

#family-tree(book.tree, down)
#whos-who()
#{
  show heading: it => { it; v(-3mm) }
  set text(size: 0.92em)
  index([Index of places], book.places)
  index([Index of decades], book.decades)
  if not is-bound { finding-list() }
  undescribed()
}
#metadata(none)<end>

// A shop binds an even number of pages, and no fewer than so many.
#context if is-bound {
  let used = locate(<end>).page()
  for _ in range(calc.max(book.fewest_pages - used, calc.rem(used, 2))) {
    page(footer: none, {
      label-text[Your own memories]
      for _ in range(int(down / 10mm) - 1) { block(width: 100%, height: 10mm, spacing: 0pt, stroke: (bottom: 0.4pt + luma(185))) }
    })
  }
}
