package plots

import "gonum.org/v1/plot/vg"

// Layer is something drawn in a panel. In every layer that has them:
//
//   - X, Y, Low, High and By are names of columns;
//   - Where narrows the panel's rows;
//   - By splits the rows into series, each named by its cell;
//   - Label names the one series when there is no By, and otherwise adds an entry
//     to the legend that explains the layer's line or marker.
//
// Layers that give a series the same name share its colour and its legend entry.
// A series without a name has no entry.
type Layer interface {
	// bind reads the layer's columns, and adds to p what it will paint.
	bind(p *panel)
}

// Style overrides the look that a series takes from its name.
type Style struct {
	// Colour is the name whose colour to use, such as "leader", "conservative" or
	// "bgll", or one of "black" and "grey".
	Colour string
	Dash   Dash
	Marker Marker
	// Hollow draws markers as outlines, and bars in a pale tint.
	Hollow bool
	// Size is a marker's radius or a line's width.
	Size vg.Length
}

// Dash is a pattern of line.
type Dash int

// The patterns of line.
const (
	Solid Dash = iota
	Dashed
	Dotted
	DashDot
)

// Marker is the shape of a point.
type Marker int

// The zero Marker takes its shape from the series' name.
const (
	Circle Marker = iota + 1
	Square
	Triangle
	Diamond
	DownTriangle
	Plus
	Cross
)

// Points draws a marker for each row. Of many points of a series that cover one
// another, one is drawn.
type Points struct {
	X, Y, By string
	// Text is a column of names to write beside the points, where there is room.
	Text  string
	Label string
	Where Filter
	Style Style
	// Dodge sets the series side by side within each category of X, as bars are.
	Dodge bool
	// Unstable, if given, is a column that holds TRUE in the rows that should not
	// be relied on. They are drawn hollow, and UnstableLabel says why in the legend.
	Unstable, UnstableLabel string
}

// Lines joins the rows of each series in the order of X, and breaks at gaps.
type Lines struct {
	X, Y, By string
	// DashBy splits each series further, into lines of different patterns.
	DashBy string
	Label  string
	Where  Filter
	Style  Style
	// Markers also marks each row.
	Markers bool
	// Unstable and UnstableLabel are as for Points. Such rows are always marked.
	Unstable, UnstableLabel string
}

// Band shades the range from Low to High along X.
type Band struct {
	X, Low, High, By string
	Label            string
}

// ErrorBars draws the range from Low to High at each X.
type ErrorBars struct {
	X, Low, High, By string
	Style            Style
}

// Bars draws a bar from zero for each row. X is a category, within which the
// series of all the panel's Bars stand side by side. A value of zero leaves a
// thin line and a gap leaves nothing.
type Bars struct {
	X, Y, By string
	// Low and High, if given, hold an interval, which IntervalLabel names in the legend.
	Low, High, IntervalLabel string
	// Baseline, if given, holds a value to compare with, such as chance. It is
	// a pale bar beside the bar, and BaselineLabel names it in the legend.
	Baseline, BaselineLabel string
	// Stacked sets the series on top of one another, the first at the bottom, and
	// Text inside each part. It leaves no room for intervals or a baseline.
	Stacked bool
	// Unstable and UnstableLabel are as for Points.
	Unstable, UnstableLabel string
	// Text is a column to write above the bars, where there is room. It may be Y.
	Text  string
	Label string
	Style Style
}

// HLine is a dashed reference line at a value of Y, such as ρ = 1.
type HLine struct {
	Y     float64
	Label string
}

// Diagonal is the dashed reference line y = x. It gives both axes one range.
type Diagonal struct {
	Label string
}

// HeatMap shades a cell for each row at the categories X and Y, and prints its Value.
type HeatMap struct {
	X, Y, Value string
	// Shade has the Label, Include and Percent of the colour scale. Heat maps
	// with the same Label share one scale.
	Shade Axis
}

// Network draws a graph, without axes. Each row is an edge from Source to
// Target. A row whose Target is empty instead describes the node Source, through
// the columns By, Highlight, Group, Text and Rank. Only isolated nodes need such a row.
//
// The layout depends on the nodes' names and the edges, and not on the order of
// the rows. Above MaxNodes the panel says that the network is too large.
type Network struct {
	Source, Target string
	// By colours the nodes.
	By string
	// Highlight holds TRUE for nodes to enlarge and to name. Without By they take
	// the colour of leaders, and HighlightLabel names them in the legend.
	Highlight, HighlightLabel string
	// Group sets communities side by side, each with its cell as a caption.
	Group string
	// Text holds what to call a node, in place of the highlighted nodes' names. A
	// name that does not fit beside its node becomes a letter, with a key below.
	Text string
	// Rank holds numbers that order the key, highest first. The default is the degree.
	Rank string
	// Directed draws each edge as an arrow to its Target.
	Directed bool
}

// Map draws a network of communities. Its rows are as for Network. Each node is
// a disc whose area is its Size, coloured By a column and named by Text, and each
// edge is a line whose width grows with its Weight.
type Map struct {
	Source, Target, Weight string
	Size, By, Text         string
}

// Alluvial draws groups at successive times, and what passes between them. Its rows
// are as for Map. Each node is a block in the category X, whose height is its Size,
// coloured By a column and named by Text. Each edge is a ribbon as thick as its Weight,
// in the colour of its Source. It is left out unless the panel has both ends. Panels
// that share Y have one scale.
type Alluvial struct {
	X                      string
	Source, Target, Weight string
	Size, By, Text         string
	// Faint holds TRUE for ribbons to draw in pale grey, which FaintLabel explains.
	Faint, FaintLabel string
	// Begins and Ends hold TRUE for blocks to mark on their left and on their
	// right. The labels name the marks in the legend.
	Begins, BeginsLabel string
	Ends, EndsLabel     string
}

// MaxNodes is the size of the largest Network, Clusters or Map that is drawn.
const MaxNodes = 3000
