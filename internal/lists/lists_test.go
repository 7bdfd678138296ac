package lists

import (
	"fmt"
	"testing"
)

func TestEachKeepsTheOrderAndTheList(t *testing.T) {
	words := []string{"to", "be", "or", "not", "to", "be", "!"}
	length := func(word string) int { return len(word) }
	for _, c := range []struct{ got, want string }{
		{fmt.Sprint(Where(words, func(word string) bool { return word > "o" })), "[to or to]"},
		{fmt.Sprint(GroupBy(words, length)), "[[to be or to be] [not] [!]]"},
		{fmt.Sprint(Keys(words, length)), "[2 3 1]"},
		{fmt.Sprint(Firsts(words, length)), "[to not !]"},
		{fmt.Sprint(Distinct(words)), "[to be or not !]"},
		{fmt.Sprint(AppendNew(AppendNew(Places(3), 1), 7)), "[0 1 2 7]"},
		{fmt.Sprint(words), "[to be or not to be !]"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}
