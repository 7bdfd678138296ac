package leaders

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
)

// figureNames gives kinds of figure the names that they have on a config's page.
type figureNames []struct{ Kind, Name string }

func (p *planner) figureNames(variant string, kinds ...string) figureNames {
	names := make(figureNames, len(kinds))
	for i, kind := range kinds {
		names[i].Kind = kind
		names[i].Name = p.item(kind, variant, "", "").Name
	}
	return names
}

// linked returns the claims with the name of each one's figure in place of its kind.
func linked[Tables any](claims []exhibit.Claim[Tables], figures figureNames) []exhibit.Claim[Tables] {
	claims = slices.Clone(claims)
	for i := range claims {
		for _, figure := range figures {
			if figure.Kind == claims[i].Figure {
				claims[i].Figure = figure.Name
				break
			}
		}
	}
	return claims
}
