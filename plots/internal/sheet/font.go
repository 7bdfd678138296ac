package sheet

import (
	"bytes"
	"io"
	"log"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusanscondensed"
	"codeberg.org/go-fonts/dejavu/dejavusanscondensedbold"
	"codeberg.org/go-pdf/fpdf"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"gonum.org/v1/plot/vg/recorder"
)

// weight is one of the two built-in fonts. They have the ⟨ ⟩ ⁻ ⁰ that gonum/plot's lack.
type weight struct {
	name string
	ttf  []byte
	face func() *font.Face
	// usual is the font cut down to usualLetters.
	usual func() []byte
}

// usualLetters are all that most figures use. It is quicker to cut a figure's
// font from theirs than from the whole.
const usualLetters = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]_abcdefghijklmnopqrstuvwxyz×λρ–…⁰¹²³⁴⁵⁶⁷⁸⁹⁻−≤⟨⟩"

var (
	regular = newWeight("DejaVuSansCondensed", dejavusanscondensed.TTF)
	bold    = newWeight("DejaVuSansCondensed-Bold", dejavusanscondensedbold.TTF)

	// installedFonts are consulted only for what DejaVu lacks, such as Chinese.
	installedFonts = sync.OnceValue(func() *fontscan.FontMap {
		fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = fonts.UseSystemFonts("") // on a machine without fonts, such characters are fontless
		// Emoji in outline are asked for by name, since those in colour would be found first, and cannot be drawn.
		fonts.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif, "Noto Emoji", "Symbola", "Segoe UI Symbol"}})
		return fonts
	})
)

func newWeight(name string, ttf []byte) *weight {
	w := &weight{name: name, ttf: ttf}
	w.usual = sync.OnceValue(func() []byte { return fpdf.UTF8CutFont(ttf, usualLetters) })
	w.face = sync.OnceValue(func() *font.Face {
		face, err := font.ParseTTF(bytes.NewReader(ttf))
		if err != nil {
			panic(err)
		}
		return face
	})
	return w
}

// ResolveFace returns a face that has an outline for r, or nil. It implements shaping.Fontmap.
func (w *weight) ResolveFace(r rune) *font.Face {
	if _, ok := w.face().NominalGlyph(r); ok || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return w.face()
	}
	installedFonts().SetScript(language.LookupScript(r)) // or only well-known families are searched
	face := installedFonts().ResolveFace(r)
	if face == nil {
		return nil
	}
	id, ok := face.NominalGlyph(r)
	outline, _ := face.GlyphDataOutline(id)
	if !ok || len(outline.Segments) == 0 && !unicode.IsSpace(r) {
		return nil
	}
	return face
}

// lacks reports whether no font has r.
func (w *weight) lacks(r rune) bool { return w.ResolveFace(r) == nil }

// fontless reports whether a text is just characters that no font has.
func (w *weight) fontless(text string) bool {
	pieces := typeset(text, w).pieces
	return len(pieces) == 1 && pieces[0].fontless
}

// HasFont reports whether a font on this machine has any of the text's characters.
func HasFont(text string) bool { return !regular.fontless(text) && !bold.fontless(text) }

// Fontless returns the texts on the sheet that no font has. The SVG holds them, for
// its reader's fonts to show. The PDF and the PNG have a box for each character.
func (s *Sheet) Fontless() (texts []string) {
	for _, action := range s.Actions {
		if text, ok := action.(*recorder.FillString); ok && weightOf(text.Font).fontless(text.String) {
			texts = append(texts, text.String)
		}
	}
	return texts
}

// subsets returns, for each weight on the sheet, a TrueType font of just the characters used.
func (s *Sheet) subsets() map[*weight][]byte {
	if s.fonts != nil {
		return s.fonts
	}
	used := map[*weight][]rune{}
	for _, action := range s.Actions {
		if text, ok := action.(*recorder.FillString); ok {
			w := weightOf(text.Font)
			letters := text.String
			if w.fontless(letters) {
				letters = " " // the SVG still names the font
			}
			used[w] = append(used[w], []rune(letters)...)
		}
	}
	s.fonts = map[*weight][]byte{}
	for w, runes := range used {
		slices.Sort(runes)
		letters := string(slices.Compact(runes))
		ttf := w.ttf
		if strings.Trim(letters, usualLetters) == "" {
			ttf = w.usual()
		}
		s.fonts[w] = fpdf.UTF8CutFont(ttf, letters)
	}
	return s.fonts
}
