package multilevel

import (
	"os"
	"strconv"
)

func Knob(name string, value float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return value
}

var trace = Knob("TRACE", 0) > 0
