package slurm

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// options are arguments to sbatch, each in the form --name or --name=value.
type options []string

// purposes gives what each option that matters here decides. Two of one purpose
// exclude each other.
var purposes = map[string]string{
	"mem": "memory", "mem-per-cpu": "memory", "mem-per-gpu": "memory",
	"cpus-per-task": "cores", "cpus-per-gpu": "cores",
	"ntasks": "ntasks", "ntasks-per-node": "ntasks",
	"account": "account", "array": "array", "chdir": "chdir", "clusters": "clusters", "dependency": "dependency",
	"job-name": "job-name", "nodes": "nodes", "output": "output", "partition": "partition", "time": "time",
}

// variable is one of the environment that sbatch takes for an option.
type variable struct{ name, option string }

// variables are those whose purpose matters here. A later one wins.
var variables = []variable{
	{"SLURM_CLUSTERS", "clusters"}, {"SBATCH_CLUSTERS", "clusters"},
	{"SBATCH_PARTITION", "partition"}, {"SBATCH_TIMELIMIT", "time"}, {"SBATCH_ARRAY_INX", "array"},
	{"SBATCH_MEM_PER_GPU", "mem-per-gpu"}, {"SBATCH_MEM_PER_CPU", "mem-per-cpu"}, {"SBATCH_MEM_PER_NODE", "mem"},
	{"SBATCH_CPUS_PER_GPU", "cpus-per-gpu"},
}

// purposeOf returns "" for an option that is only passed on. Like sbatch, it
// takes the start of a name for the whole.
func purposeOf(option string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(option, "--"), "=")
	if purpose, exact := purposes[name]; exact {
		return purpose
	}
	found := ""
	for whole, purpose := range purposes {
		if !strings.HasPrefix(whole, name) {
			continue
		}
		if found != "" && found != purpose {
			return ""
		}
		found = purpose
	}
	return found
}

// without returns the options of other purposes.
func (o options) without(purpose string) options {
	return slices.DeleteFunc(slices.Clone(o), func(option string) bool { return purpose != "" && purposeOf(option) == purpose })
}

// with adds options, each in place of any earlier one of its purpose.
func (o options) with(more ...string) options {
	for _, option := range more {
		o = append(o.without(purposeOf(option)), option)
	}
	return o
}

// value returns what is given for a purpose, or "".
func (o options) value(purpose string) string {
	for _, option := range o {
		if purposeOf(option) == purpose {
			_, value, _ := strings.Cut(option, "=")
			return value
		}
	}
	return ""
}

// options spells a request, without the parts that are zero.
func (r resources) options() (o options) {
	if r.Cores > 0 {
		o = append(o, fmt.Sprintf("--cpus-per-task=%d", r.Cores))
	}
	if r.Time > 0 {
		o = append(o, fmt.Sprintf("--time=%d", (r.Time+time.Minute-1)/time.Minute))
	}
	if r.Memory > 0 {
		o = append(o, fmt.Sprintf("--mem=%dM", (r.Memory+1<<20-1)>>20))
	}
	return o
}

// userOptions returns what the user asks for: in the environment, over that in
// the settings' keys, and over that in their list of options.
func (s Settings) userOptions() (o options) {
	for _, v := range variables {
		if value := os.Getenv(v.name); value != "" {
			o = o.with("--" + v.option + "=" + value)
		}
	}
	o = o.with(resources{s.Time, s.Cores, s.Memory}.options()...)
	if s.Partition != "" {
		o = o.with("--partition=" + s.Partition)
	}
	if s.Account != "" {
		o = o.with("--account=" + s.Account)
	}
	return o.with(s.Options...)
}
