// The family tree, and the who's who with its portraits.

#import "style.typ": *
#import "plate.typ": across, framed, label-text, spaces
#import "indexes.typ": pages-of

#let note(body) = block(sticky: true, above: 0pt, below: 7mm, text(style: "italic", fill: quiet, body))

// On one line, and smaller if it must be.
#let squeezed(body, room) = context {
  let width = measure(body).width
  if width <= room { body } else { box(scale(room / width * 100%, reflow: true, box(width: width + 1pt, body))) }
}

#let family-tree(tree, down) = if tree != none {
  let column = calc.min(across / tree.columns, 64mm)
  let step = within((down - spaces.heading - 34mm) / tree.lines.len(), 4.1mm, 7mm)
  let (stub, pen) = (4mm, 0.6pt + accent)
  pagebreak(weak: true)
  heading[The family]
  note[Parents stand to the left of their children. Only the ties that were spoken of are drawn.]
  for (at, row) in tree.lines.enumerate() {
    let has-notes = tree.lines.slice(at + 1, calc.min(at + 2, tree.lines.len())).any(next => next.texts.any(one => one.kind == "note"))
    align(center, block(width: column * tree.columns, height: step, spacing: 0pt, breakable: false, sticky: has-notes, {
      for (index, up, down) in row.uprights.filter(((_, up, down)) => up or down) {
        let x = index * column
        place(top + left, line(start: (x, if up { 0mm } else { step / 2 }), end: (x, if down { step } else { step / 2 }), stroke: (paint: accent, thickness: 0.6pt, cap: "square")))
      }
      for one in row.texts {
        let shown = if one.kind == "note" { text(size: 0.86em, fill: luma(60), one.text) }
          else if one.kind == "narrator" { text(weight: "bold", fill: accent, one.text) } else { one.text }
        let rule(is-drawn) = if is-drawn { line(length: 100%, stroke: pen) }
        place(top + left, dx: one.column * column, dy: if one.kind == "note" { (4.1mm - step) / 2 } else { 0mm }, {
          box(width: column, grid(
            columns: (stub, auto, 1fr), rows: step, column-gutter: 1.5mm, align: left + horizon,
            rule(one.has_parent), squeezed(shown, column - stub - 5mm), rule(one.has_children),
          ))
        })
      }
    }))
  }
  v(7mm, weak: true)
  for sentence in tree.others { par(text(size: 0.92em, sentence)) }
}

// On a mount of one size, whatever the picture's shape.
#let likeness(portrait) = box(width: 24mm, height: 23mm, fill: rgb("#f4f0ea"), {
  if portrait != none and portrait.frame.file != none { align(center + horizon, framed(portrait.frame)) }
})

#let where-shown(person, portrait) = context par(text(style: "italic", fill: quiet, {
  let pages = pages-of(person.members)
  if pages.contains(regex("\\D")) [Pages #pages] else [Page #pages]
  if portrait != none and portrait.among != "" [ (with others in No.~#portrait.among)]
}))

#let may-break(person) = person.name.len() + person.about.len() + 4 * person.members.len() > 400

#let name-of(person) = text(weight: "semibold", person.name.replace(regex("^\\p{Ll}"), first => upper(first.text)))

#let cards(cells) = grid(columns: (1fr,) * if across > 210mm { 3 } else { 2 }, column-gutter: spaces.gap, row-gutter: 4.5mm, ..cells)
#let card(portrait, breakable, body) = grid.cell(breakable: breakable, grid(columns: (auto, 1fr), column-gutter: 3.5mm, likeness(portrait), body))

// Those who are seen only among others share one copy of their photograph.
#let companies(people) = {
  let found = (:)
  for pair in people { found.insert(pair.last().among, found.at(pair.last().among, default: ()) + (pair,)) }
  cards(found.pairs().sorted(key: ((number, _)) => int(number)).map(((number, members)) => card(members.first().last(), members.len() > 12, {
    set text(size: 0.85em)
    par(label-text[In No.~#number])
    context par(members.map(((person, _)) => name-of(person) + text(style: "italic", fill: quiet)[,~#pages-of(person.members)]).join("; "))
  })))
}

#let whos-who() = if book.people != () {
  let everyone = book.people.zip(book.portraits)
  let told = everyone.filter(((person, _)) => person.about != "" or person.members.len() > 6)
  let others = everyone.filter(((person, _)) => person.about == "" and person.members.len() <= 6)
  pagebreak(weak: true)
  heading[Who’s who]
  note[As they were spoken of, with the pages that they are on.]
  set par(spacing: 0.62em, leading: 0.5em)
  cards(told.map(((person, portrait)) => card(portrait, may-break(person), {
    par(name-of(person))
    set text(size: 0.85em)
    if person.about != "" { par(person.about) }
    where-shown(person, portrait)
  })))
  if told != () and others != () { block(above: 9mm, below: 4mm, sticky: true, label-text[Also pictured]) }
  let is-among((_, portrait)) = portrait != none and portrait.among != ""
  grid(columns: (1fr,) * int(across / 28mm), column-gutter: 3mm, row-gutter: 5mm, ..others.filter(pair => not is-among(pair)).map(((person, portrait)) => {
    grid.cell(breakable: may-break(person), {
      set text(size: 0.8em)
      block(below: 2mm, likeness(portrait))
      par(name-of(person))
      where-shown(person, portrait)
    })
  }))
  v(6mm, weak: true)
  companies(others.filter(is-among))
}
