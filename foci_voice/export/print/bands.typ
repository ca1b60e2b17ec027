// The pages of a chapter. Everything is in the flow, so words that were mismeasured run on and are never lost.

#import "style.typ": *
#import "plate.typ": *

#let outer-is-right() = book.layout == "album" or calc.odd(here().page())

// The label is where the indexes point.
#let pictured(band, at) = [#box(framed(band.frames.at(at)))#anchor(band.cells.at(at).position)]
#let plate-in(cell) = book.entries.at(cell.position)

#let above(band, shape) = {
  block(width: 100%, below: spaces.under, align(center, pictured(band, 0)))
  block(width: 100%, above: 0pt, words(plate-in(band.cells.first()), shape))
}

#let bleeding(band) = {
  let (frame, rise) = (band.frames.first(), (book.sheet.top + book.sheet.bleed) * 1pt)
  block(width: 100%, height: frame.height * 1pt - rise, below: spaces.under, {
    [#metadata(none)#anchor(band.cells.first().position)]
    context place(top + left, dx: if outer-is-right() { 0pt } else { across - frame.width * 1pt }, dy: -rise, {
      box(width: frame.width * 1pt, height: frame.height * 1pt, framed(frame))
    })
  })
  block(width: 100%, above: 0pt, words(plate-in(band.cells.first()), "wide"))
}

#let hanging(band) = {
  let plate = plate-in(band.cells.first())
  grid(columns: 2, column-gutter: spaces.gap, words(plate, "aside"), {
    block(below: spaces.under, pictured(band, 0))
    block(above: 0pt, words(plate, "story"))
  })
}

// Pictures take turns at the two sides, starting from the page's outer edge.
#let beside(band, count) = context {
  let (cell, picture) = (band.cells.first(), pictured(band, 0))
  let width = calc.min(across - spaces.gap - cell.width * 1pt, widths.story)
  let parts = ((cell.width * 1pt, align(top, picture)), (width, align(horizon, words(plate-in(cell), cell.column, room: width))))
  if outer-is-right() == calc.even(count) { parts = parts.rev() }
  align(center, grid(
    columns: parts.map(array.first), column-gutter: spaces.gap, align: left, ..parts.map(array.last),
  ))
}

#let row(band) = {
  let tallest = calc.max(..band.frames.map(frame => frame.height)) * 1pt
  let cells = band.cells.enumerate().map(((at, cell)) => {
    block(height: tallest, below: spaces.under, align(bottom, pictured(band, at)))
    block(above: 0pt, words(plate-in(cell), cell.column))
  })
  grid(columns: band.cells.map(cell => widths.at(cell.column)), column-gutter: spaces.gap, ..cells)
}

#let further(band, side, heads-page) = {
  let plate = plate-in(band.cells.first())
  align(side, block(width: widths.story, {
    set align(left)
    if heads-page { block(height: spaces.continued, below: 0pt, label-text[No. #plate.caption.number, continued]) }
    block(above: 0pt, passage(plate.rest.at(band.passage), widths.story))
  }))
}

#let chapter(group, pages) = for (turn, bands) in pages.enumerate() {
  pagebreak(weak: true)
  if turn == 0 { heading(group.name) }
  let story-side = center
  for (count, band) in bands.enumerate() {
    if band.style != "passage" { story-side = if band.style == "centred" { center } else { right } }
    v(band.space * 1pt)
    block(width: 100%, spacing: 0pt, {
      if band.style == "passage" { further(band, story-side, count == 0) }
      else if band.style == "bleed" { bleeding(band) }
      else if band.style == "hanging" { hanging(band) }
      else if band.style == "beside" { beside(band, count) }
      else if band.style == "row" { row(band) }
      else { above(band, band.style) }
    })
  }
}
