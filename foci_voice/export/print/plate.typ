// The words by one photograph in a keepsake or an album, in each shape that a page may give them.

#import "style.typ": *

#let widths = book.widths.pairs().map(((name, width)) => (name, width * 1pt)).to-dict()
#let spaces = book.spaces.pairs().map(((name, space)) => (name, space * 1pt)).to-dict()
#let across = (book.sheet.width - book.sheet.inside - book.sheet.outside) * 1pt
#let between-passages = spaces.passages
#let head-width = 4.6mm // in a key, enough for two figures

#let framed(frame) = {
  let (width, height) = (frame.width * 1pt, frame.height * 1pt)
  if frame.file == none { return blank-frame(width, height) }
  image(frame.file, width: width, height: height, fit: "stretch", alt: frame.alt)
}

#let is-made(frame) = frame != none and frame.file != none

#let label-text(body) = text(size: 0.84em, fill: accent, spaced-caps(body))
#let piled(..parts) = for part in parts.pos().filter(part => part != none) {
  block(width: 100%, spacing: between-passages, part)
}

#let numbered(number, name) = {
  if number != none { text(size: 0.86em, weight: "bold", fill: accent, number-type: "lining", str(number)) + "\u{202f}\u{202f}" }
  if name.len() < 26 { name.replace(" ", "\u{a0}") } else { name }
}

// Heads and shoulders in outline, the nearer over the further.
#let key-drawing(key, room) = {
  let unit = calc.min(head-width, room / key.width, 70mm / key.height)
  let side = calc.max(unit, 3.4mm)
  let outline = (fill: white, stroke: 0.45pt + luma(110))
  box(width: key.width * unit, height: key.height * unit, fill: luma(245), clip: true, {
    for head in key.heads {
      let (x, y) = (head.x * unit, head.y * unit)
      place(top + left, dx: x - 0.95 * side, dy: y + 0.5 * side, {
        rect(width: 1.9 * side, height: 1.2 * side, radius: (top: 0.7 * side), ..outline)
      })
    }
    for head in key.heads {
      let number = if head.number != none { str(head.number) }
      let size = side * if key.heads.len() < 100 { 0.62 } else { 0.5 }
      place(top + left, dx: head.x * unit - side / 2, dy: head.y * unit - 0.6 * side, {
        box(width: side, height: 1.2 * side, radius: 50%, ..outline, {
          align(center + horizon, text(size: size, weight: "bold", fill: accent, number-type: "lining", number))
        })
      })
    }
  })
}

#let passage(part, room) = {
  if part.drawing != none { block(below: between-passages, key-drawing(part.drawing, room)) }
  set text(costs: (runt: 300%))
  let lead = if part.lead != "" { label-text(part.lead) + h(0.6em) }
  set text(size: 0.88em, fill: luma(50)) if part.kind != "story"
  par(lead + part.text + part.names.map(pair => numbered(..pair)).join(", "))
}

// Lines of names keep closer together than paragraphs do.
#let passages(parts, room) = for (at, part) in parts.enumerate() {
  let follows-names = at > 0 and part.kind == "who" and parts.at(at - 1).kind == "who"
  block(width: 100%, above: if follows-names { 7.5pt } else { between-passages }, below: 0pt, passage(part, room))
}

#let caption(words) = {
  set par(spacing: 0.66em, leading: 0.48em)
  par(label-text[No. #words.number])
  if words.title != "" { par(text(size: 1.3em, words.title)) }
  for line in words.who { par(text(size: 0.92em, line)) }
  for line in (words.setting, words.teller).filter(line => line != "") {
    par(text(size: 0.92em, style: "italic", fill: quiet, line))
  }
}

#let code(plate) = if plate.code != none { qr-code(plate.code) }
#let back(plate) = if plate.back != none {
  block(breakable: false, stack(spacing: 2mm, box(stroke: hairline, framed(plate.back)), label-text[On the back]))
}
#let story(plate, room) = if plate.opening != () { passages(plate.opening, room) }

// In a column they may be given more `room` than they were measured in.
#let words(plate, shape, room: 0pt) = if shape == "aside" {
  block(width: across - widths.story - spaces.gap, piled(caption(plate.caption), code(plate), back(plate)))
} else if shape == "story" {
  block(width: widths.story, story(plate, widths.story))
} else if shape == "wide" {
  grid(columns: 2, column-gutter: spaces.gap, words(plate, "aside"), words(plate, "story"))
} else if shape == "centred" {
  let is-brief = plate.rest == () and plate.opening.all(part => part.text.len() < 150 and part.names == ())
  let middle = piled(
    caption(plate.caption),
    if plate.opening != () { align(if is-brief { center } else { left }, story(plate, widths.story)) },
    back(plate),
  )
  if plate.code != none and 2 * code-side + widths.story + 6mm > across {
    grid(columns: (1fr, widths.story, 1fr), [], align(center, piled(middle, code(plate))))
  } else {
    grid(columns: (1fr, widths.story, 1fr), [], align(center, middle), align(right, code(plate)))
  }
} else {
  let measured = calc.min(widths.at(shape), widths.story)
  let width = calc.max(measured, room)
  let has-room = plate.code != none and width - code-side > 55mm
  let heading = caption(plate.caption)
  block(width: width, piled(
    if has-room { grid(columns: (1fr, auto), column-gutter: 3mm, align: top, heading, code(plate)) } else { heading },
    story(plate, measured),
    back(plate),
    if not has-room { code(plate) },
  ))
}
