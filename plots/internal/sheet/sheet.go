// Package sheet records what gonum/plot draws, and writes it as PDF, SVG and PNG.
//
// It adds what the library's back ends lack: a text handler with subscripts and
// any script, PDF text beyond cp1252, fonts cut down to the characters used,
// and a PNG that states its resolution.
package sheet

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// Sheet is a vg.Canvas of white paper.
type Sheet struct {
	recorder.Canvas
	Size vg.Point
	// pen is the style in force. gonum/plot sets it anew for every mark, and only
	// changes are recorded.
	pen draw.LineStyle
	// fonts are cut when the first file needs them.
	fonts map[*weight][]byte
}

// SetColor implements vg.Canvas.
func (s *Sheet) SetColor(c color.Color) {
	if c != s.pen.Color && c != nil {
		s.pen.Color = c
		s.Canvas.SetColor(c)
	}
}

// SetLineWidth implements vg.Canvas.
func (s *Sheet) SetLineWidth(width vg.Length) {
	if width != s.pen.Width {
		s.pen.Width = width
		s.Canvas.SetLineWidth(width)
	}
}

// SetLineDash implements vg.Canvas. Every pattern starts at its beginning.
func (s *Sheet) SetLineDash(dashes []vg.Length, _ vg.Length) {
	if !slices.Equal(dashes, s.pen.Dashes) {
		s.pen.Dashes = dashes
		s.Canvas.SetLineDash(dashes, 0)
	}
}

// Stroke implements vg.Canvas.
func (s *Sheet) Stroke(path vg.Path) {
	if s.pen.Width > 0 {
		s.Canvas.Stroke(path)
	}
}

// Texts returns each piece of text on the sheet, in the order drawn.
func (s *Sheet) Texts() (texts []string) {
	for _, action := range s.Actions {
		if text, ok := action.(*recorder.FillString); ok {
			texts = append(texts, text.String)
		}
	}
	return texts
}

// Enlarge scales the sheet and all that is on it. Unlike a transformation, it
// leaves the files stating the true sizes of type and lines.
func (s *Sheet) Enlarge(factor vg.Length) {
	s.Size = s.Size.Scale(factor)
	for _, action := range s.Actions {
		switch a := action.(type) {
		case *recorder.Fill:
			a.Path = moved(a.Path, factor, vg.Point{})
		case *recorder.Stroke:
			a.Path = moved(a.Path, factor, vg.Point{})
		case *recorder.Translate:
			a.Point = a.Point.Scale(factor)
		case *recorder.FillString:
			a.Point = a.Point.Scale(factor)
			a.Size *= factor
		case *recorder.SetLineWidth:
			a.Width *= factor
		case *recorder.SetLineDash:
			for i := range a.Dashes {
				a.Dashes[i] *= factor
			}
		}
	}
}

// moved returns a path scaled about the origin, and then shifted.
func moved(path vg.Path, factor vg.Length, shift vg.Point) vg.Path {
	path = slices.Clone(path)
	for i := range path {
		step := &path[i]
		step.Pos = step.Pos.Scale(factor).Add(shift)
		step.Radius *= factor
		step.Control = slices.Clone(step.Control)
		for j, control := range step.Control {
			step.Control[j] = control.Scale(factor).Add(shift)
		}
	}
	return path
}

// batched returns the actions with successive marks of one style joined, a few
// at a time, into one path. That halves a vector file, and ink still builds up
// where many translucent marks lie.
func (s *Sheet) batched() (actions []recorder.Action) {
	const mostSteps = 64
	var last recorder.Action
	for _, action := range s.Actions {
		switch a := action.(type) {
		case *recorder.Fill:
			if fill, ok := last.(*recorder.Fill); ok && len(fill.Path) < mostSteps {
				fill.Path = append(fill.Path, a.Path...)
				continue
			}
			action = &recorder.Fill{Path: slices.Clip(a.Path)}
		case *recorder.Stroke:
			if stroke, ok := last.(*recorder.Stroke); ok && len(stroke.Path) < mostSteps {
				stroke.Path = append(stroke.Path, a.Path...)
				continue
			}
			action = &recorder.Stroke{Path: slices.Clip(a.Path)}
		}
		last = action
		actions = append(actions, action)
	}
	return actions
}
