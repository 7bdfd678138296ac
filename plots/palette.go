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

// Type is at least 6 points at the width that a figure is drawn for.
var (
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
	"undefined":       {rgb(0xbbbbbb), Cross, ""},

	"hub-led":   {vermillion, Circle, ""},
	"uneven":    {orange, Diamond, ""},
	"uniform":   {blue, Triangle, ""},
	"chance":    {grey, Square, ""},
	"too-small": {rgb(0xc4c4c4), Cross, ""},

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

// pen returns a line of the given pattern, whose dashes grow with its width.
func (d Dash) pen(c color.NRGBA, width vg.Length) draw.LineStyle {
	w := max(width, 0.8)
	patterns := map[Dash][]vg.Length{Dashed: {3 * w, 2.8 * w}, Dotted: {0.1, 2.2 * w}, DashDot: {4 * w, 2.2 * w, 0.1, 2.2 * w}}
	return draw.LineStyle{Color: c, Width: width, Dashes: patterns[d]}
}

// shape returns the marker's outline, with about the weight of a disc of the given radius.
func (m Marker) shape(radius vg.Length, hollow bool) *sheet.Shape {
	// A regular polygon: its corners, its size, and the angle of the first corner.
	n, size, start := 20, vg.Length(1), 0.0
	switch m {
	case Square:
		n, size, start = 4, 1.25, 45
	case Diamond:
		n, size = 4, 1.28
	case Triangle:
		n, size, start = 3, 1.42, -90
	case DownTriangle:
		n, size, start = 3, 1.42, 90
	case Plus:
		return cross(radius, 0)
	case Cross:
		return cross(radius, 45)
	}
	ring := func(r vg.Length, direction float64) vg.Path {
		corners := make([]vg.Point, n)
		for i := range corners {
			corners[i] = polar(r, start+direction*360*float64(i)/float64(n))
		}
		return sheet.Polygon(corners...)
	}
	outline := ring(radius*size, 1)
	if hollow {
		rim := min(0.65, radius/2) / vg.Length(math.Cos(math.Pi/float64(n)))
		outline = append(outline, ring(radius*size-rim, -1)...)
	}
	return &sheet.Shape{Outline: outline}
}

func cross(radius vg.Length, angle float64) *sheet.Shape {
	var corners []vg.Point
	for arm := range 4 {
		along, across := polar(1.25*radius, angle+90*float64(arm)), polar(0.24*radius, angle+90*float64(arm+1))
		corners = append(corners, along.Sub(across), along.Add(across), along.Scale(0.24/1.25).Add(across))
	}
	return &sheet.Shape{Outline: sheet.Polygon(corners...)}
}

func polar(r vg.Length, degrees float64) vg.Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return pt(r*vg.Length(cos), r*vg.Length(sin))
}

func pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

// text returns type in ink, anchored at the given shares of its width and height.
func text(f sheet.Font, x, y vg.Length) sheet.Label {
	return sheet.Label{Font: f, Colour: ink, Anchor: sheet.Anchor{X: x, Y: y}}
}

func muted(l sheet.Label) sheet.Label {
	l.Colour = mutedInk
	return l
}

func turned(l sheet.Label, degrees float64) sheet.Label {
	l.Angle = degrees
	return l
}
