package slurm

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// limits are what a cluster allows.
type limits struct {
	// array is the most jobs in one array; 0 if arrays are disabled.
	array int
	// most is what one job may ask for.
	most resources
	// managesMemory says that jobs should state their memory.
	managesMemory bool
}

// defaultArrayLimit is Slurm's own, for a site that does not tell.
const defaultArrayLimit = 1001

// askLimits reads the limits of some partitions, or of the default one, on each
// of some clusters, or on this one. A site may keep any of them private, so what
// is denied counts as unknown; if the cluster cannot be reached, sbatch will say so.
func askLimits(ctx context.Context, clusters, partitions string) (all limits) {
	for i, name := range strings.Split(clusters, ",") {
		on := cluster(name)
		config, _ := on.command(ctx, "scontrol", "show", "config")
		described, _ := on.command(ctx, "scontrol", "--oneliner", "--all", "show", "partition")
		nodes, _ := on.command(ctx, "sinfo", "--noheader", "--all", "--exact", "--format=%R %c %m")
		one := readLimits(config, described, nodes, partitions)
		if i == 0 {
			all = one
		}
		all = limits{min(all.array, one.array), all.most.within(one.most), all.managesMemory && one.managesMemory}
	}
	return all
}

// settings is what scontrol prints: KEY=VALUE pairs, some of them within a list.
type settings string

// get returns "" for a setting that is absent.
func (s settings) get(key string) string {
	match := regexp.MustCompile(`\b` + key + ` *= ?([^\s,]*)`).FindStringSubmatch(string(s))
	if match == nil {
		return ""
	}
	return match[1]
}

// number returns 0 for a setting that is absent or UNLIMITED.
func (s settings) number(key string) int {
	n, _ := strconv.Atoi(s.get(key))
	return n
}

// memoryLimit returns the most bytes for a job on a node of so many cores, or 0.
// Under MaxMemPerCPU, Slurm gives a job as many cores as its memory takes.
func (s settings) memoryLimit(cores int) int64 {
	return int64(cmp.Or(s.number("MaxMemPerNode"), s.number("MaxMemPerCPU")*max(cores, 1))) << 20
}

// readLimits takes the output of the three commands in askLimits.
func readLimits(configLines, partitionLines, nodeLines []string, partitions string) limits {
	config := settings(strings.Join(configLines, "\n"))
	l := limits{array: defaultArrayLimit}
	if config.get("MaxArraySize") != "" {
		l.array = min(config.number("MaxArraySize"), cmp.Or(config.number("max_array_tasks"), config.number("MaxArraySize")))
	}
	var each []resources
	for _, line := range partitionLines {
		p := settings(line)
		if !slices.Contains(strings.Split(partitions, ","), p.get("PartitionName")) && (partitions != "" || p.get("Default") != "YES") {
			continue
		}
		node := largestNode(p, nodeLines)
		l.managesMemory = l.managesMemory || node.Memory > 0
		allowed := resources{Cores: p.number("MaxCPUsPerNode")}.within(node)
		allowed.Time, _ = ParseTime(p.get("MaxTime")) // UNLIMITED is no limit
		each = append(each, allowed.within(resources{Memory: cmp.Or(p.memoryLimit(allowed.Cores), config.memoryLimit(allowed.Cores))}))
	}
	if each == nil {
		l.most.Memory = config.memoryLimit(longJobCores)
		l.managesMemory = strings.Contains(strings.ToUpper(config.get("SelectTypeParameters")), "MEMORY")
		return l
	}
	l.most = each[0]
	for _, allowed := range each[1:] {
		if config.get("EnforcePartLimits") == "ALL" {
			l.most = l.most.within(allowed)
		} else {
			l.most = l.most.widened(allowed)
		}
	}
	return l
}

// largestNode returns the most cores and memory on a partition's nodes. Where
// those are private it returns their mean, which the largest has at least.
func largestNode(partition settings, nodeLines []string) (node resources) {
	for _, line := range nodeLines {
		var name string
		var cores int
		var megabytes int64
		if _, err := fmt.Sscan(line, &name, &cores, &megabytes); err == nil && name == partition.get("PartitionName") {
			node.Cores = max(node.Cores, cores)
			node.Memory = max(node.Memory, megabytes<<20)
		}
	}
	if count := partition.number("TotalNodes"); node.Cores == 0 && count > 0 {
		total, _ := ParseMemory(partition.get("mem"))
		node = resources{Cores: partition.number("TotalCPUs") / count, Memory: total / int64(count) >> 20 << 20}
	}
	if node.Memory <= 1<<20 { // what a site that does not manage memory reports
		node.Memory = 0
	}
	return node
}
