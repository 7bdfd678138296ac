package agreement

import "testing"

// One side has 3 x and 1 o, and the other 2 and 2, so chance gives (3·2 + 1·2)/4.
func TestSameType(t *testing.T) {
	same, byChance := SameType([]rune("xxxo"), []rune("xxoo"))
	if same != 3 || byChance != 2 {
		t.Errorf("%d pairs agree, and %v by chance; want 3 and 2", same, byChance)
	}
}
