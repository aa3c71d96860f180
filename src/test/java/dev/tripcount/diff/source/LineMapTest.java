package dev.tripcount.diff.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineMapTest {
    private static LineMap map(String base, String head) {
        return LineMap.of(List.of(base.split("\\|")), List.of(head.split("\\|")), CodeText.SLASHES);
    }

    @Test
    void linesThatOnlyShiftAreTheSame() {
        LineMap map = map("a();|b();", "// why|a();|c();|b();");
        assertThat(IntStream.rangeClosed(1, 4).map(map::toBase)).containsExactly(0, 1, 0, 2);
        assertThat(IntStream.rangeClosed(1, 4).mapToObj(map::change))
                .containsExactly(LineMap.Change.ADDED, LineMap.Change.NONE, LineMap.Change.ADDED, LineMap.Change.NONE);
    }

    @Test
    void anEditedLineKeepsItsPastAndAnUnlikeOneIsNew() {
        LineMap map =
                map("{|for (i = 0; i < n; i++)|sum += a[i];|}", "{|for (i = 0; i < n * n; i++)|print(\"done\");|}");
        assertThat(map.change(2)).isEqualTo(LineMap.Change.EDITED);
        assertThat(map.toBase(2)).isEqualTo(2);
        assertThat(map.change(3)).isEqualTo(LineMap.Change.ADDED);
        assertThat(map.removedAbove(3)).containsExactly(3);
    }

    @Test
    void aBlockThatIsIndentedOrMovedKeepsItsLines() {
        assertThat(map("a();|b();", "if (x) {|  a();|  b();|}").change(2)).isEqualTo(LineMap.Change.MOVED);
        LineMap swapped = map("f1|f2|f3|g1|g2|g3|g4", "g1|g2|g3|g4|f1|f2|f3");
        assertThat(IntStream.rangeClosed(1, 7).map(swapped::toHead)).containsExactly(5, 6, 7, 1, 2, 3, 4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            f(a, b);           ~ f( a,b );            ~ MOVED
            f(a);              ~ f(a); // why         ~ MOVED
            f(a, b);           ~ f(a,|  b);           ~ MOVED MOVED
            f(a,|b);           ~ f(a, b);             ~ MOVED
            get("http://a");   ~ get("http://b");     ~ EDITED
            return x + y + 1   ~ return x + y         ~ EDITED
            """)
    void spacingWrappingAndCommentsAreNoNewCode(String base, String head, String changes) {
        LineMap map = map(base, head);
        assertThat(IntStream.rangeClosed(1, head.split("\\|").length)
                        .mapToObj(line -> map.change(line).name()))
                .containsExactly(changes.split(" "));
        assertThat(map.lostCodeAbove(2)).isFalse();
    }

    @Test
    void pythonsFloorDivisionIsNoComment() {
        assertThat(LineMap.of(List.of("n = m // 2"), List.of("n = m // 4"), CodeText.of("a.py"))
                        .change(1))
                .isEqualTo(LineMap.Change.EDITED);
    }

    @Test
    void filesThatShareNothingAreNotPaired() {
        assertThat(LineMap.of(numbered("a", 5_000), numbered("b", 5_000), CodeText.SLASHES))
                .isNull();
    }

    private static List<String> numbered(String word, int count) {
        return IntStream.range(0, count).mapToObj(i -> word + i).toList();
    }

    @Test
    void afterAnyEditsThePairsAreMutualAndEveryUntouchedLineIsFound() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            List<String> base = numbered("line", 1 + random.nextInt(40));
            List<String> head = new ArrayList<>(base);
            for (int edit = random.nextInt(8); edit > 0; edit--) {
                int at = random.nextInt(head.size() + 1);
                if (at < head.size() && random.nextBoolean()) {
                    head.remove(at);
                } else {
                    head.add(at, "new" + edit);
                }
            }
            LineMap map = LineMap.of(base, head, CodeText.SLASHES);
            for (int line = 1; line <= base.size(); line++) {
                assertThat(map.toHead(line)).isEqualTo(head.indexOf(base.get(line - 1)) + 1);
            }
            for (int line = 1; line <= head.size(); line++) {
                assertThat(map.toBase(line)).isEqualTo(base.indexOf(head.get(line - 1)) + 1);
            }
        }
    }
}
