package cli

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// sideFlags say how to read a file that goes with the network. Each is a config
// key behind the name of the flag that gives the file, as in --communities-from.
type sideFlags struct {
	parse.Options
	prefix string
}

// addFlags lists only the column of nodes in the help. A message names any other
// flag when a file needs it.
func (s *sideFlags) addFlags(cmd *cobra.Command, flag, file string) {
	s.prefix = flag + "-"
	for _, setting := range config.Settings(&s.Options, file) {
		cmd.Flags().Lookup(addSetting(cmd, s.prefix, setting)).Hidden = true
	}
	s.show(cmd, "from", "the column of nodes in the file of --"+flag+"; likewise --"+flag+"-header, -separator and so on")
}

// show lists a flag in the help.
func (s *sideFlags) show(cmd *cobra.Command, key, usage string) {
	flag := cmd.Flags().Lookup(s.prefix + key)
	flag.Hidden, flag.Usage = false, usage
}

// namedSetting matches a setting as the readers' messages write it: `header`, or `header: yes`.
var namedSetting = regexp.MustCompile("`([a-z_]+)(: [^`]+)?`")

// asFlags rewrites the settings that a message names as the flags with a prefix.
func asFlags(message, prefix string) string {
	return namedSetting.ReplaceAllStringFunc(message, func(setting string) string {
		key, value, _ := strings.Cut(strings.Trim(setting, "`"), ":")
		switch value {
		case " true":
			value = ""
		case " false":
			value = "=false"
		}
		return "--" + prefix + strings.ReplaceAll(key, "_", "-") + value
	})
}

// withFlags is asFlags for an error, which may be nil.
func withFlags(err error, prefix string) error {
	if err == nil {
		return nil
	}
	return errors.New(asFlags(err.Error(), prefix))
}

// reword makes an error name this file's flags, and not the network's.
func (s *sideFlags) reword(err error) error { return withFlags(err, s.prefix) }

// communityFile is --communities or --partition, with the flags that say how to read it.
type communityFile struct {
	path string
	sideFlags
	// all is what the file holds, once read. The windows of one file share it.
	all *graph.Communities
}

func (c *communityFile) addFlags(cmd *cobra.Command, flag, usage string) {
	cmd.Flags().StringVar(&c.path, flag, "", usage)
	c.sideFlags.addFlags(cmd, flag, "communities")
	c.show(cmd, "to", "the column of communities in that file")
	c.show(cmd, "format", "that file's layout: "+strings.Join(parse.CommunityFormats(), ", "))
	choices(cmd, flag+"-format", parse.CommunityFormats())
}

// read returns the file's communities among the nodes that were kept, and prints its notes.
func (c *communityFile) read(ctx context.Context, n *loaded, jobs int) (graph.Communities, error) {
	if c.all == nil {
		all, match, err := parse.ReadCommunities(ctx, c.path, n.whole, onMachine(c.Options, jobs))
		if err != nil {
			return all, c.reword(err)
		}
		noteAll(match.Notes(), c.prefix)
		c.all = &all
	}
	communities := *c.all
	if n.kept != nil {
		communities = communities.Within(n.kept)
	}
	return communities, nil
}
