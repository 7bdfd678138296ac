package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/plots/internal/sheet"
)

// The sizes of type, before Options.FontSize scales them.
var (
	numberFont = sheet.Font{Size: 5, Bold: true}
	smallFont  = sheet.Font{Size: 6}
	tickFont   = sheet.Font{Size: 7}
	labelFont  = sheet.Font{Size: 8}
	titleFont  = sheet.Font{Size: 7.5, Bold: true}
	letterFont = sheet.Font{Size: 10, Bold: true}
)

var (
	ink       = rgb(0x1a1a1a)
	mutedInk  = rgb(0x5c5c5c)
	gridInk   = rgb(0xebebeb)
	paleInk   = rgb(0xf2f2f2)
	white     = rgb(0xffffff)
	grey      = rgb(0x8f8f8f)
	axisPen   = draw.LineStyle{Color: ink, Width: 0.5}
	gridPen   = draw.LineStyle{Color: gridInk, Width: 0.4}
	extentPen = draw.LineStyle{Color: ink, Width: 0.6}
)

// The colours of Okabe and Ito, which stay apart under each kind of colour blindness.
var (
	blue       = rgb(0x0072b2)
	vermillion = rgb(0xd55e00)
	green      = rgb(0x009e73)
	orange     = rgb(0xe69f00)
	pink       = rgb(0xcc79a7)
	sky        = rgb(0x56b4e9)
)

// spareColours go to names that have no colour of their own.
var spareColours = []color.NRGBA{blue, vermillion, green, orange, pink, sky, rgb(0x332288), rgb(0x999933), rgb(0x882255), rgb(0x444444)}

// look is how a name is drawn.
type look struct {
	colour color.NRGBA
	marker Marker
	// spelling, if set, replaces the name when it is given in lower case.
	spelling string
}

// fixedLooks are the names that look the same in every figure. The methods have
// Paul Tol's muted scheme, which is safe for the colour-blind at nine colours.
var fixedLooks = map[string]look{
	"black": {ink, Circle, ""},
	"grey":  {grey, Circle, ""},

	"leader":          {vermillion, Circle, ""},
	"self-organizing": {blue, Triangle, ""},
	"neither":         {rgb(0x444444), Square, ""},
	"high-ρ":          {vermillion, Circle, ""},
	"low-ρ":           {blue, Triangle, ""},
	"undefined":       {rgb(0xbbbbbb), Cross, ""},

	"hub-led":   {vermillion, Circle, ""},
	"uneven":    {orange, Diamond, ""},
	"uniform":   {blue, Triangle, ""},
	"chance":    {grey, Square, ""},
	"too-small": {rgb(0xc4c4c4), Cross, ""},

	"complete":    {rgb(0x444444), DownTriangle, ""},
	"unsupported": {rgb(0xd9cfb8), Plus, ""},

	"rewired":  {grey, Diamond, ""},
	"shuffled": {grey, DownTriangle, ""},

	"conservative":     {rgb(0x5d3a9b), Circle, ""},
	"non-conservative": {orange, Square, ""},
	"nonconservative":  {orange, Square, "non-conservative"},

	"exact":       {green, Circle, ""},
	"simulation":  {sky, Square, ""},
	"mean-degree": {pink, Triangle, ""},
	"fixed-edges": {rgb(0x332288), Diamond, ""},

	"bgll":      {rgb(0x332288), Circle, "BGLL"},
	"louvain":   {rgb(0x332288), Circle, "Louvain"},
	"rb":        {rgb(0x88ccee), Square, "RB"},
	"cpm":       {rgb(0x44aa99), Triangle, "CPM"},
	"scluster":  {rgb(0x117733), Diamond, "SCluster"},
	"uvcluster": {rgb(0x999933), DownTriangle, "UVCluster"},
	"oslom":     {rgb(0xddcc77), Circle, "OSLOM"},
	"svi":       {rgb(0xcc6677), Square, "SVI"},
	"infomap":   {rgb(0x882255), Triangle, "Infomap"},
	"copra":     {rgb(0xaa4499), Diamond, "COPRA"},
	"leiden":    {rgb(0x777777), DownTriangle, "Leiden"},
}

// spelled returns a name as it is printed, such as BGLL for bgll.
func spelled(name string) string { return cmp.Or(fixedLooks[name].spelling, name) }

// assignLooks gives each of a figure's names a look. A name such as "leiden
// (weighted)" has the look of its first word, unless another name has that colour.
func assignLooks(names []string) map[string]look {
	looks := map[string]look{"": {colour: blue, marker: Circle}}
	taken := map[color.NRGBA]bool{}
	for _, name := range names {
		if l, ok := fixedLooks[strings.ToLower(name)]; ok {
			looks[name], taken[l.colour] = l, true
		}
	}
	for _, name := range names {
		word, _, _ := strings.Cut(strings.ToLower(name), " ")
		if l, ok := fixedLooks[strings.TrimRight(word, ",:")]; ok && !taken[l.colour] {
			looks[name], taken[l.colour] = l, true
		}
	}
	spare := slices.DeleteFunc(slices.Clone(spareColours), func(c color.NRGBA) bool { return taken[c] })
	if len(spare) == 0 {
		spare = spareColours
	}
	i := 0
	for _, name := range names {
		if _, ok := looks[name]; !ok {
			// Once the colours run out they come again, paler and with other markers.
			round := i / len(spare)
			looks[name] = look{colour: tint(spare[i%len(spare)], 0.3*float64(round%3)), marker: Circle + Marker((i%len(spare)+round)%5)}
			i++
		}
	}
	return looks
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// tint mixes c with the given share of white.
func tint(c color.NRGBA, share float64) color.NRGBA {
	mix := func(v uint8) uint8 { return v + uint8(share*float64(255-v)) }
	return color.NRGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: c.A}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// inkOn returns the colour for type on a background.
func inkOn(background color.Color) color.Color {
	shade, _ := color.GrayModel.Convert(background).(color.Gray)
	if shade.Y < 122 {
		return white
	}
	return ink
}

// pen returns a line of the given pattern, whose dashes grow with its width.
func (d Dash) pen(c color.Color, width vg.Length) draw.LineStyle {
	w := max(width, 0.8)
	patterns := map[Dash][]vg.Length{Dashed: {4 * w, 2 * w}, Dotted: {w, 1.4 * w}, DashDot: {5 * w, 1.4 * w, w, 1.4 * w}}
	return draw.LineStyle{Color: c, Width: width, Dashes: patterns[d]}
}

// glyphs draws the markers. The polygons have about the weight of a disc of radius 1.
var glyphs = map[Marker]draw.GlyphDrawer{
	Circle:       draw.CircleGlyph{},
	Square:       draw.BoxGlyph{},
	Plus:         draw.PlusGlyph{},
	Cross:        draw.CrossGlyph{},
	Triangle:     polygon{{Y: 1.42}, {X: -1.23, Y: -0.71}, {X: 1.23, Y: -0.71}},
	DownTriangle: polygon{{Y: -1.42}, {X: 1.23, Y: 0.71}, {X: -1.23, Y: 0.71}},
	Diamond:      polygon{{X: 1.28}, {Y: 1.28}, {X: -1.28}, {Y: -1.28}},
}

// polygon is a draw.GlyphDrawer with the given corners.
type polygon []vg.Point

func (p polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	corners := make([]vg.Point, len(p))
	for i, corner := range p {
		corners[i] = at.Add(corner.Scale(style.Radius))
	}
	c.FillPolygon(style.Color, corners)
}

// hollow is a draw.GlyphDrawer that outlines what another fills.
type hollow struct{ filled draw.GlyphDrawer }

func (h hollow) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	rim := min(0.65, style.Radius/3.4)
	c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: rim})
	style.Radius -= rim / 2
	h.filled.DrawGlyph(&draw.Canvas{Canvas: outlining{c}}, style, at)
}

type outlining struct{ vg.Canvas }

func (o outlining) Fill(path vg.Path) { o.Stroke(path) }

func pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func fill(c draw.Canvas, colour color.Color, path vg.Path) {
	c.SetColor(colour)
	c.Fill(path)
}

func fillBox(c draw.Canvas, colour color.Color, box vg.Rectangle) { fill(c, colour, box.Path()) }

func turned(style draw.TextStyle, degrees float64) draw.TextStyle {
	style.Rotation = degrees * math.Pi / 180
	return style
}
