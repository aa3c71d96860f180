package dev.tripcount.format.gocover;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntLongHashMap;
import dev.tripcount.format.CountedCode;
import dev.tripcount.format.SameNamedFunctions;
import dev.tripcount.format.gocover.GoCoverReader.CoverBlock;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Places one file's blocks in its source: in their functions and on their lines, and as the parts of each if and for. */
final class GoFile {

    /**
     * @param lines one for each statement; the last stands for any more
     * @param isEntry whether it runs once for each call
     * @param sites the branches and loops whose headers are in it
     */
    record Placed(CoverBlock block, Symbol function, int[] lines, boolean isEntry, List<Site> sites) {

        void addTo(CountedCode code, long count, IntLongHashMap counts) {
            CountedCode.Counted counted = code.function(function);
            if (isEntry) {
                counted.called(count);
            }
            for (int i = 0; i < lines.length; i++) {
                int statements = i < lines.length - 1 ? 1 : block.statements() - i;
                counted.ran(lines[i], count, statements);
            }
            code.add(new Block(
                    counted.at(block.line() + ":" + block.column()), count, block.statements(), UNKNOWN, lines[0]));
            for (Site site : sites) {
                long body = counts.get(site.body());
                String location = counted.at(site.line() + ":" + site.number());
                if (site.isLoop()) {
                    code.add(new Loop(location, count, body, UNKNOWN, UNKNOWN, null, site.line()));
                } else if (body <= count) {
                    code.add(new Branch(location, body, count - body, site.line(), true));
                }
            }
        }
    }

    /**
     * @param number among those on its line
     * @param body the id of its body's first block; −1 if the file lists none, as it never ran
     */
    record Site(boolean isLoop, int line, int number, int body) {}

    private GoFile() {}

    /** With no source, the file is one function. */
    static List<Placed> unplaced(List<CoverBlock> blocks) {
        Symbol whole = Symbol.inFile(blocks.get(0).file(), blocks.get(0).file(), 0);
        return blocks.stream()
                .map(block -> new Placed(block, whole, new int[] {block.line()}, false, List.of()))
                .toList();
    }

    /** Empty if the source is not the one that was compiled. */
    static Optional<List<Placed>> placed(List<CoverBlock> blocks, GoSource source) {
        GoTokens tokens = source.tokens;
        NavigableMap<Integer, Placed> byStart = new TreeMap<>();
        Map<GoSource.Declaration, Symbol> symbols = symbols(blocks.get(0).file(), source);
        for (CoverBlock block : blocks) {
            int from = tokens.offset(block.line(), block.column());
            int to = tokens.offset(block.endLine(), block.endColumn());
            GoSource.Declaration declaration = from < 0 || to < from
                    ? null
                    : source.around(tokens.firstFrom(from)).orElse(null);
            if (declaration == null || from <= tokens.offset(declaration.first())) {
                return Optional.empty();
            }
            int[] lines = source.statementLines(from, to, block.statements());
            byStart.merge(
                    from,
                    new Placed(
                            block,
                            requireNonNull(symbols.get(declaration)),
                            lines.length == 0 ? new int[] {block.line()} : lines,
                            declaration.body() > 0
                                    && Math.abs(2 * (tokens.firstFrom(from) - declaration.body()) - 1) == 1,
                            new ArrayList<>(1)),
                    (one, other) -> one);
        }
        Map<Integer, Integer> onLine = new HashMap<>();
        for (GoSource.Control control : source.controls()) {
            int keyword = tokens.offset(control.keyword());
            int line = tokens.line(control.keyword());
            int number = onLine.merge(line, 1, Integer::sum);
            Map.Entry<Integer, Placed> header = byStart.floorEntry(keyword);
            Map.Entry<Integer, Placed> body = byStart.ceilingEntry(tokens.offset(control.open()));
            if (header != null
                    && keyword
                            < tokens.offset(
                                    header.getValue().block().endLine(),
                                    header.getValue().block().endColumn())) {
                boolean listed = body != null && body.getKey() <= tokens.offset(control.close());
                header.getValue()
                        .sites()
                        .add(new Site(
                                control.isLoop(),
                                line,
                                number,
                                listed ? requireNonNull(body).getValue().block().id() : -1));
            }
        }
        return byStart.size() < blocks.size() ? Optional.empty() : Optional.of(List.copyOf(byStart.values()));
    }

    /** A file may have several functions named init. */
    private static Map<GoSource.Declaration, Symbol> symbols(String file, GoSource source) {
        String inPackage = file.contains("/") ? file.substring(0, file.lastIndexOf('/')) + "." : "";
        List<GoSource.Declaration> all = source.declarations;
        List<Symbol> symbols = SameNamedFunctions.numbered(all.stream()
                .map(it -> Symbol.inFile(inPackage + it.name(), file, source.tokens.line(it.first())))
                .toList());
        return IntStream.range(0, all.size()).boxed().collect(Collectors.toMap(all::get, symbols::get));
    }
}
