package study

import (
	"math"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/stages/classify/digest"
	"github.com/coterie/coterie/pipeline/study"
)

// tally sums up some communities.
type tally struct {
	Communities int `csv:"communities"`
	// Supported is NaN if they are taken as given.
	Supported  float64 `csv:"supported"`
	HubLed     int     `csv:"hub_led"`
	Share      float64 `csv:"hub_led_share"`
	Prominence float64 `csv:"prominence"`
}

func tallyOf(communities []digest.Community) tally {
	t := tally{Communities: len(communities), Prominence: quantile.Median(measured(communities, prominence))}
	untested := 0
	for _, c := range communities {
		switch {
		case !c.Tested():
			untested++
		case c.SupportQ <= classify.Level:
			t.Supported++
		}
		t.HubLed += int(hubLed(c))
	}
	if untested == len(communities) && untested > 0 {
		t.Supported = math.NaN()
	}
	t.Share = float64(t.HubLed) / float64(t.Communities)
	return t
}

func prominence(c digest.Community) float64 { return c.Prominence }
func size(c digest.Community) float64       { return float64(c.Size) }

func hubLed(c digest.Community) float64 {
	if c.Verdict == classify.HubLed {
		return 1
	}
	return 0
}

// measured returns a measure of each community that has it.
func measured(communities []digest.Community, measure func(digest.Community) float64) (values []float64) {
	for _, c := range communities {
		if x := measure(c); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	return values
}

// pooled is a grouping's tally over all the networks, at the first seed.
type pooled struct {
	Networks int `csv:"networks"`
	tally
	ShareLow       float64 `csv:"hub_led_share_low"`
	ShareHigh      float64 `csv:"hub_led_share_high"`
	ProminenceLow  float64 `csv:"prominence_lower_quartile"`
	ProminenceHigh float64 `csv:"prominence_upper_quartile"`
	Size           float64 `csv:"median_size"`
	SizeLow        float64 `csv:"size_lower_quartile"`
	SizeHigh       float64 `csv:"size_upper_quartile"`
}

// pool gives the share an interval that spans Wilson's and the one between networks.
func pool(results []result) (p pooled) {
	var all []digest.Community
	var hubs, wholes []float64
	for _, communities := range byOrigin(results) {
		p.Networks++
		all = append(all, communities.list...)
		if len(communities.list) > 0 {
			hubs = append(hubs, float64(tallyOf(communities.list).HubLed))
			wholes = append(wholes, float64(len(communities.list)))
		}
	}
	p.tally = tallyOf(all)
	p.ShareLow, p.ShareHigh = shares.Count{Part: p.HubLed, Whole: p.Communities}.Interval()
	if len(wholes) > 1 {
		between := study.Pool(hubs, wholes)
		p.ShareLow, p.ShareHigh = max(0, min(p.ShareLow, between.Low)), min(1, max(p.ShareHigh, between.High))
	}
	prominences, sizes := measured(all, prominence), measured(all, size)
	p.ProminenceLow, p.ProminenceHigh = quantile.Of(0.25, prominences), quantile.Of(0.75, prominences)
	p.SizeLow, p.Size, p.SizeHigh = quantile.Of(0.25, sizes), quantile.Median(sizes), quantile.Of(0.75, sizes)
	return p
}

// unit is the communities of one network, or of all the windows of one series.
type unit struct {
	origin string
	list   []digest.Community
}

func byOrigin(results []result) (units []unit) {
	for i, r := range results {
		if i == 0 || r.Origin != results[i-1].Origin {
			units = append(units, unit{origin: r.Origin})
		}
		last := &units[len(units)-1]
		last.list = append(last.list, r.first().Counted...)
	}
	return units
}
