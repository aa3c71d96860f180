package app

object Sums {
    @JvmStatic
    fun squares(count: Int): Int {
        val numbers = (1..count).toList()
        val kept = numbers.filter { it > 0 }
        return kept.sortedBy { -it }.map { it * it }.size
    }

    @JvmStatic
    fun depth(left: Int): Int = if (left == 0) 0 else 1 + depth(left - 1)
}
