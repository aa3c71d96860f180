package tally

var warm = Count(make([]int, 50))

func classify(number int) int {
	if number%7 == 0 {
		return 1
	}
	return 0
}

func Count(numbers []int) int {
	total := 0
	for _, number := range numbers {
		total += classify(number)
	}
	return total
}
