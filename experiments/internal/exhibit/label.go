package exhibit

import "strings"

// InSentence respells a label such as "RB, resolution 2", which would read as two.
func InSentence(label string) string {
	name, detail, hasDetail := strings.Cut(label, ", ")
	if hasDetail {
		return name + " (" + detail + ")"
	}
	return name
}
