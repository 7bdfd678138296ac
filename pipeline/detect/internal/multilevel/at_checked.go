//go:build race || purego

package multilevel

func at[T any](s []T, i int) *T { return &s[i] }
