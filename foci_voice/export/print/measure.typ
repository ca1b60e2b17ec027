// The height of each photograph's words in every shape, from which keepsake/paging.py makes the pages.

#import "style.typ": *
#import "plate.typ": *

#show: typeface

#let shapes = ("wide", "centred", "aside", "story", "third", "half", "broad")

#context {
  let height(body, width) = measure(body, width: width).height.pt()
  let heights = book.entries.map(plate => (
    opening: shapes.map(shape => (shape, height(words(plate, shape), across))).to-dict(),
    rest: plate.rest.map(part => height(passage(part, widths.story), widths.story)),
  ))
  [#metadata(heights)<measures>]
}
