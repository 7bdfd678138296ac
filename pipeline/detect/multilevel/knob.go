package multilevel

import (
	"golang.org/x/sys/unix"
	"os"
	"strconv"
	"time"
)

func Knob(name string, value float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return value
}

var trace = Knob("TRACE", 0) > 0

var Phases [8]time.Duration
var timing = Knob("PH", 0) > 0
var last time.Duration
var cpu = Knob("J", 2) == 1
var t00 = time.Now()

func Now() time.Duration {
	if !cpu {
		return time.Since(t00)
	}
	var ts unix.Timespec
	unix.ClockGettime(3, &ts)
	return time.Duration(ts.Nano())
}
func Lap(i int) {
	if timing {
		now := Now()
		Phases[i] += now - last
		last = now
	}
}

var V = int(Knob("V", 0))
