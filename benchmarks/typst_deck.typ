// pnp-kit's default card, nine to a page, with crop marks and a footer. typst_deck.py compiles it.

#let deck = csv(bytes(sys.inputs.table), row-type: dictionary)
#let outlines = json(bytes(sys.inputs.outlines))
#let card-size = (width: 63.5mm, height: 88.9mm)
#let margin = (x: (210mm - 3 * card-size.width) / 2, y: (297mm - 3 * card-size.height) / 2)

#set text(font: "Source Sans 3", fill: rgb("#1f1d1a"), top-edge: 0.93em, bottom-edge: -0.27em)
#set par(leading: 0em, linebreaks: "simple")

#let put(x, y, body) = place(dx: x * 1mm, dy: y * 1mm, body)
#let tint(colour, share) = colour.lighten(100% - share)

#let emblem(name, colour, side) = {
  let path = "<path fill='" + colour.to-hex() + "' d='" + outlines.at(name) + "'/>"
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 512 512'>" + path + "</svg>"
  image(bytes(svg), width: side)
}

#let rays(colour, width, height) = {
  let edge(angle) = {
    let (dx, dy) = (calc.cos(angle), calc.sin(angle))
    let reach = calc.min(width / calc.abs(dx), height / calc.abs(dy)) / 2
    (width / 2 + reach * dx, height / 2 + reach * dy)
  }
  let wedge(ray) = ((width / 2, height / 2), edge(ray * 30deg - 7.5deg), edge(ray * 30deg + 7.5deg))
  polygon(fill: colour, ..range(12).map(wedge).join())
}

// Typst remembers the result of a call, and the layout of equal content: this is made once a type.
#let backdrop(kind, colour, icon) = block(..card-size, fill: tint(colour, 14%), {
  let panel = block.with(width: 57.5mm)
  let ring = circle.with(fill: white)
  put(3, 3, panel(height: 82.9mm, radius: 2.2mm, fill: white))
  put(3, 3, panel(height: 11.6mm, radius: (top: 2.2mm), fill: tint(colour, 26%), stroke: colour + 0.25mm))
  put(3.9, 3.9, ring(radius: 4.9mm, stroke: colour + 0.55mm))
  put(3.9, 9.8, block(width: 9.8mm, align(center, text(6pt, colour.darken(55%))[cost])))
  put(3, 14.6, panel(height: 23.8mm, fill: tint(colour, 10%), rays(tint(colour, 17%), 57.5mm, 23.8mm)))
  put(21.55, 16.3, ring(radius: 10.2mm, stroke: colour + 0.3mm))
  put(24.6, 19.35, emblem(icon, colour, 14.3mm))
  put(3, 38.4, panel(height: 5mm, fill: colour, align(center + horizon, text(8.5pt, white, strong(kind)))))
  put(4.6, 39, emblem(icon, white, 3.8mm))
  put(3, 3, panel(height: 82.9mm, radius: 2.2mm, stroke: colour + 0.5mm))
})

#let types = (
  Event: (colour: rgb("#1d6f73"), icon: "hourglass"),
  Unit: (colour: rgb("#9c3328"), icon: "crossed-swords"),
  Decree: (colour: rgb("#2b5784"), icon: "wax-seal"),
  Relic: (colour: rgb("#96690f"), icon: "cut-diamond"),
)

// As on pnp-kit's card, text shrinks by half points, and stops the run if 6 are too many.
#let fitted(words, width, height) = context {
  let at(size) = block(width: width, text(size, words))
  let size = 10pt
  while measure(at(size)).height > height {
    size -= 0.5pt
    assert(size >= 6pt, message: "This does not fit: " + words)
  }
  at(size)
}

#let card(row) = {
  let (colour, icon) = types.at(row.type)
  let bold = text.with(fill: colour.darken(55%), weight: "bold")
  put(0, 0, backdrop(row.type, colour, icon))
  put(3.9, 4.2, block(width: 9.8mm, align(center, bold(15pt, row.cost))))
  put(15.1, 5.8, bold(13.5pt, font: "Alegreya", number-type: "lining", row.name))
  put(5.2, 45, fitted(row.text, 53.1mm, 38.7mm))
}

#let cross = curve(
  stroke: 0.15mm,
  curve.move((-2mm, 0mm)), curve.line((2mm, 0mm)),
  curve.move((0mm, -2mm)), curve.line((0mm, 2mm)),
)
#let crop-marks = for column in range(4) {
  for row in range(4) {
    let (dx, dy) = (margin.x + column * card-size.width, margin.y + row * card-size.height)
    place(top + left, dx: dx, dy: dy, cross)
  }
}

// A grid, and a page footer, would make Typst slower than placing each part.
#set page("a4", margin: margin, foreground: crop-marks)
#for (index, nine) in deck.chunks(9).enumerate() {
  pagebreak(weak: true)
  for (at, row) in nine.enumerate() {
    let (across, down) = (calc.rem(at, 3), calc.quo(at, 3))
    place(dx: across * card-size.width, dy: down * card-size.height, card(row))
  }
  put(0, 272, text(6pt)[Deck · page #(index + 1)])
}
