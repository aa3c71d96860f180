// Breeds programs for a small register machine: one loop over small functions of its own.
// Slowdown a is in tournament, b in novelty.
package main

import (
	"fmt"
	"os"
	"runtime/pprof"
	"strconv"
)

type instruction struct{ op, to, from uint8 }

type creature struct {
	code [32]instruction
	loss uint32
}

type world struct {
	creatures [256]creature
	seed      uint64
}

func main() {
	rounds, err := strconv.Atoi(os.Args[2])
	check(err)
	profile, err := os.Create(os.Args[3])
	check(err)
	check(pprof.StartCPUProfile(profile))
	for round := 0; round < rounds; round++ {
		fmt.Println(evolve(os.Args[1]))
	}
	pprof.StopCPUProfile()
	check(profile.Close())
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func work(usual int, slowed bool) int {
	if slowed {
		return usual * 3 / 2
	}
	return usual
}

func evolve(slowdown string) uint32 {
	w := &world{seed: 5}
	for i := range w.creatures {
		w.mutate(&w.creatures[i], 200)
		w.creatures[i].loss = 1 << 30
	}
	rivals, peers := work(120, slowdown == "a"), work(10, slowdown == "b")
	for birth := 0; birth < 700000; birth++ {
		child := w.cross(w.tournament(rivals), &w.creatures[w.below(256)])
		w.mutate(&child, 24)
		child.loss = score(&child) + 1000 - w.novelty(&child, peers)
		w.creatures[w.below(256)] = child
	}
	return w.creatures[0].loss
}

func (w *world) below(limit uint64) uint64 {
	w.seed ^= w.seed << 13
	w.seed ^= w.seed >> 7
	w.seed ^= w.seed << 17
	return w.seed % limit
}

func (w *world) tournament(rivals int) *creature {
	best := &w.creatures[0]
	for i := 0; i < rivals; i++ {
		best = fitter(best, &w.creatures[w.below(256)])
	}
	return best
}

func fitter(one, other *creature) *creature {
	if other.loss < one.loss {
		return other
	}
	return one
}

func (w *world) cross(mother, father *creature) (child creature) {
	for i := range child.code {
		if w.below(2) == 0 {
			child.code[i] = mother.code[i]
		} else {
			child.code[i] = father.code[i]
		}
	}
	return
}

func (w *world) mutate(c *creature, changes int) {
	for i := 0; i < changes; i++ {
		c.code[w.below(32)] = instruction{uint8(w.below(4)), uint8(w.below(4)), uint8(w.below(4))}
	}
}

func (w *world) novelty(c *creature, peers int) (sum uint32) {
	for i := 0; i < peers; i++ {
		sum += distance(c, &w.creatures[w.below(256)])
	}
	return sum / uint32(peers)
}

func distance(one, other *creature) (sum uint32) {
	for i := range one.code {
		sum += gap(uint32(one.code[i].op), uint32(other.code[i].op))
	}
	return
}

func gap(a, b uint32) uint32 {
	if a < b {
		a, b = b, a
	}
	return a - b
}

func score(c *creature) (loss uint32) {
	for x := uint32(0); x < 8; x++ {
		loss += gap(run(c, x)%1024, x*x+3*x)
	}
	return
}

func run(c *creature, input uint32) uint32 {
	registers := [4]uint32{input, 1, 2, 3}
	for _, step := range c.code {
		registers[step.to] = apply(step.op, registers[step.to], registers[step.from])
	}
	return registers[0]
}

func apply(op uint8, a, b uint32) uint32 {
	switch op {
	case 0:
		return a + b
	case 1:
		return a - b
	case 2:
		return a * b
	}
	return a ^ b>>1
}
