package slurm

import (
	"strings"
	"testing"
	"time"
)

func TestAUsersOptionReplacesOurs(t *testing.T) {
	for name, c := range map[string]struct {
		settings    Settings
		environment map[string]string
		has, lacks  string
	}{
		"nothing":          {has: "--cpus-per-task=1 --time=10 --mem=1024M --array=0-1 --dependency=afterany:7"},
		"keys":             {settings: Settings{Time: 90 * time.Second, Cores: 16, Memory: 32 << 30}, has: "--cpus-per-task=16 --time=2 --mem=32768M", lacks: "--time=10"},
		"memory by core":   {settings: Settings{Memory: 1 << 32, Options: []string{"--mem-per-cpu=2G"}}, has: "--mem-per-cpu=2G", lacks: "--mem="},
		"a shortened name": {settings: Settings{Options: []string{"--mem-per-c=2G", "--mem-bind=local"}}, has: "--mem-per-c=2G --mem-bind=local", lacks: "--mem="},
		"a throttle":       {settings: Settings{Options: []string{"--array=1-500%4"}}, has: "--array=0-1%4", lacks: "500"},
		"a dependency":     {settings: Settings{Options: []string{"--dependency=afterok:3"}}, has: "--dependency=afterany:7", lacks: "afterok"},
		"the environment":  {environment: map[string]string{"SBATCH_MEM_PER_CPU": "1G", "SBATCH_TIMELIMIT": "5"}, has: "--time=5 --mem-per-cpu=1G", lacks: "--mem="},
		"a key over that":  {environment: map[string]string{"SBATCH_PARTITION": "a"}, settings: Settings{Partition: "b"}, has: "--partition=b", lacks: "--partition=a"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, v := range variables {
				t.Setenv(v.name, c.environment[v.name])
			}
			l := limits{array: 10, managesMemory: true}
			s := submission{Arrays: []array{{}, {Batches: make([][]string, 2), Request: l.request(0, 0), After: []int{0}}}}
			got := strings.Join(s.sbatchOptions(1, c.settings.userOptions(), l, []string{"7"}), " ")
			if !strings.Contains(got, c.has) || c.lacks != "" && strings.Contains(got, c.lacks) {
				t.Errorf("got %s", got)
			}
		})
	}
}

// The lines are shortened from those of Slurm 22.05.
func TestReadLimits(t *testing.T) {
	config := []string{"MaxArraySize            = 1001", "MaxMemPerCPU            = 2000",
		"SchedulerParameters     = max_array_tasks=50,defer", "SelectTypeParameters    = CR_CORE_MEMORY"}
	partitions := []string{
		"PartitionName=main Default=YES MaxTime=1-00:00:00 MaxCPUsPerNode=UNLIMITED TotalCPUs=24 TotalNodes=2 MaxMemPerNode=UNLIMITED TRES=cpu=24,mem=20G,node=2",
		"PartitionName=small Default=NO MaxTime=00:03:00 MaxCPUsPerNode=2 TotalCPUs=8 TotalNodes=1 MaxMemPerNode=300 TRES=cpu=8,mem=4G,node=1",
	}
	nodes := []string{"main 8 4096", "main 16 65536", "small 8 4096"}
	const day = 24 * time.Hour
	for name, c := range map[string]struct{ got, want limits }{
		"the default partition": {readLimits(config, partitions, nodes, ""), limits{50, resources{day, 16, 16 * 2000 << 20}, true}},
		"another":               {readLimits(config, partitions, nodes, "small"), limits{50, resources{3 * time.Minute, 2, 300 << 20}, true}},
		"either":                {readLimits(config, partitions, nodes, "small,main"), limits{50, resources{day, 16, 16 * 2000 << 20}, true}},
		"private nodes":         {readLimits(config, partitions, nil, ""), limits{50, resources{day, 12, 10 << 30}, true}},
		"private partitions":    {readLimits(config, nil, nil, ""), limits{50, resources{Memory: longJobCores * 2000 << 20}, true}},
		"unmanaged memory":      {readLimits(nil, partitions, []string{"main 2 1"}, ""), limits{1001, resources{day, 2, 0}, false}},
		"no answer at all":      {readLimits(nil, nil, nil, ""), limits{array: 1001}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
}
