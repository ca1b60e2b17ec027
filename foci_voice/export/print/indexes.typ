// The back of the book. Everything arrives sorted; only the page numbers are worked out here.

#import "style.typ": *

#let page-link(place) = link(place, str(place.page()))

// "3, 5–7, 12"
#let pages-of(members) = context {
  let runs = ()
  for place in members.map(position => locate(anchor(position))) {
    if runs != () and place.page() <= runs.last().last().page() + 1 {
      runs.last().last() = place
    } else {
      runs.push((place, place))
    }
  }
  runs.map(run => run.dedup(key: place => place.page()).map(page-link).join("–")).join(", ")
}

#let section(title, note, count, body) = {
  heading(title)
  block(sticky: true, below: 1.3em, text(style: slanted, fill: quiet, note))
  set par(hanging-indent: 1.2em, spacing: design.leading + 0.2em)
  columns(count, gutter: gutter, body)
}

#let whos-who() = {
  let known = book.people.filter(person => person.about != "")
  if known != () {
    section([Who’s who], [As they were spoken of.], calc.min(2, design.list-columns), {
      for person in known { par[#strong(person.name)#h(0.6em)#person.about] }
    })
  }
}

#let index(title, groups) = if groups != () {
  section(title, [The numbers are pages.], design.list-columns, {
    for group in groups {
      let note = if group.note != "" { text(fill: quiet)[ (#group.note)] }
      par[#group.name#note#h(0.6em)#pages-of(group.members)]
    }
  })
}

#let finding-list() = {
  let digits = book.entries.at(book.by_number.last()).number.len()
  let note = [From the number pencilled on a print to its scan and its page.]
  section([Photographs by number], note, design.list-columns, context {
    set text(size: small, number-type: "lining")
    set par(hanging-indent: 0pt)
    grid(
      columns: (digits * 0.55em, 1fr, 2.2em), align: (right, left, right), column-gutter: 0.6em, row-gutter: 0.55em,
      ..book.by_number.map(position => {
        let entry = book.entries.at(position)
        (strong(entry.number), entry.file, page-link(locate(anchor(position))))
      }).flatten(),
    )
  })
}

#let undescribed() = if book.undescribed != () {
  section([Not yet described], [Scans that are waiting for their story.], design.list-columns, {
    for file in book.undescribed { par(text(size: small, file)) }
  })
}
