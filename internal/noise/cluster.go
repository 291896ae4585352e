package noise

import "github.com/stillroom-audio/stillroom/internal/vec"

// cluster sorts the n rows of points into at most count groups by k-means, and
// returns each row's group. Each first centre is the row farthest from those before
// it, so that a rare sound gets a group of its own.
func cluster(points []float32, n, count int) []int {
	const rounds = 4
	size := len(points) / n
	row := func(rows []float32, i int) []float32 { return rows[i*size:][:size] }
	groups, centres := make([]int, n), make([]float32, count*size)
	norms, products, distances := make([]float32, n), make([]float32, n), make([]float32, n)
	for i := range norms {
		norms[i] = vec.Dot(row(points, i), row(points, i))
	}
	// claim gives group g the rows that are nearest to it so far, and returns the row left farthest from any.
	claim := func(g int) (farthest int) {
		centre := row(centres, g)
		norm := vec.Dot(centre, centre)
		vec.MatVec(products, points, centre)
		for i, product := range products {
			if d := norms[i] - 2*product + norm; g == 0 || d < distances[i] {
				groups[i], distances[i] = g, d
			}
			if distances[i] > distances[farthest] {
				farthest = i
			}
		}
		return farthest
	}
	next := 0
	for g := range count {
		copy(row(centres, g), row(points, next))
		next = claim(g)
	}
	for range rounds - 1 {
		sizes := make([]float32, count)
		for i, g := range groups {
			sizes[g]++
			vec.Mix(row(centres, g), row(centres, g), row(points, i), 1-1/sizes[g], 1/sizes[g])
		}
		for g := range count {
			claim(g)
		}
	}
	return groups
}
