package dev.tripcount.diff;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.source.Edits;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.SourceLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Pairs the sites of edited functions, one function at a time: by line if the source diff shows where lines moved, and
 * otherwise by order, position and counts.
 */
final class FunctionSites<T extends Site<T>> {
    private static final Pattern NUMBER = Pattern.compile("0x[0-9a-f]+|\\d+");
    private static final Pattern FIRST_NUMBER = Pattern.compile("0x([0-9a-f]{1,15})|\\d{1,18}");

    record Owned<T>(FunctionCounts owner, T site, Location location) {}

    private record Placed<T>(T site, String position, String order, Alignment.Place place) {}

    private final Matches<T> others;
    private final Edits edits;
    private final List<Matches.Pair<T>> pairs = new ArrayList<>();
    private final List<T> onlyBase;
    private final List<T> onlyHead;

    /** @param others the sites of all other functions */
    FunctionSites(Matches<T> others, Edits edits) {
        this.edits = edits;
        this.others = others;
        this.onlyBase = new ArrayList<>(others.onlyBase());
        this.onlyHead = new ArrayList<>(others.onlyHead());
    }

    Matches<T> matches() {
        onlyBase.sort(Comparator.comparing(Site::location));
        onlyHead.sort(Comparator.comparing(Site::location));
        return new Matches<>(others.pairs().plus(Changes.of(pairs)), onlyBase, onlyHead);
    }

    /** A profile may split a function into parts, such as f and f.part.0. Parts in both runs are paired separately. */
    void pair(List<Owned<T>> base, List<Owned<T>> head) {
        Map<String, List<Owned<T>>> before = byOwner(base);
        Map<String, List<Owned<T>>> after = byOwner(head);
        List<Owned<T>> left = new ArrayList<>();
        before.forEach((owner, sites) -> {
            List<Owned<T>> same = after.remove(owner);
            if (same == null) {
                left.addAll(sites);
            } else {
                alignByLine(sites, same);
            }
        });
        alignByLine(left, after.values().stream().flatMap(List::stream).toList());
    }

    private Map<String, List<Owned<T>>> byOwner(List<Owned<T>> sites) {
        return sites.stream().collect(Collectors.groupingBy(it -> it.owner().key(), TreeMap::new, Collectors.toList()));
    }

    private void alignByLine(List<Owned<T>> base, List<Owned<T>> head) {
        Set<String> files = head.stream()
                .map(site -> site.location().file())
                .filter(file -> file != null && edits.between(null, file) != null)
                .collect(Collectors.toSet());
        Map<Optional<SourceLine>, List<Owned<T>>> after = head.stream()
                .collect(Collectors.groupingBy(
                        site -> Optional.ofNullable(site.location().source())
                                .filter(line -> files.contains(line.file())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        base.stream()
                .collect(Collectors.groupingBy(
                        site -> files.isEmpty()
                                ? Optional.<SourceLine>empty()
                                : inHead(site, head.get(0).owner(), files),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((line, sites) -> align(sites, requireNonNullElse(after.remove(line), List.of())));
        after.values().forEach(sites -> align(List.of(), sites));
    }

    /** The head's line for a base site: line 0 if it was removed, and empty if the sources do not say. */
    private Optional<SourceLine> inHead(Owned<T> site, FunctionCounts now, Set<String> headFiles) {
        SourceLine was = site.location().source();
        if (was == null) {
            return Optional.empty();
        }
        boolean inlined = !was.file().equals(site.owner().symbol().file());
        return headFiles.stream()
                .filter(file -> inlined
                        ? SourceLine.fileName(file).equals(SourceLine.fileName(was.file()))
                        : file.equals(now.symbol().file()))
                .min(Comparator.naturalOrder())
                .flatMap(file -> Optional.ofNullable(edits.between(was.file(), file))
                        .map(lines -> new SourceLine(file, lines.toHead(was.line()))));
    }

    private void align(List<Owned<T>> base, List<Owned<T>> head) {
        if (base.isEmpty() || head.isEmpty()) {
            base.forEach(gone -> onlyBase.add(gone.site()));
            head.forEach(added -> onlyHead.add(added.site()));
            return;
        }
        List<Placed<T>> before = inOrder(base);
        List<Placed<T>> after = inOrder(head);
        int[] partners = new Alignment(
                        before.stream().map(Placed::place).toList(),
                        after.stream().map(Placed::place).toList(),
                        startShift(
                                base.get(0).owner(), before.get(0), head.get(0).owner(), after.get(0)),
                        true,
                        (i, j) -> distance(before.get(i).site(), after.get(j).site()))
                .partners();
        Map<Integer, Placed<T>> free = new LinkedHashMap<>();
        after.forEach(placed -> free.put(free.size(), placed));
        if (!Alignment.canAlign(before.size(), after.size())) {
            byPosition(before, after, partners);
        }
        for (int i = 0; i < partners.length; i++) {
            Placed<T> partner = free.remove(partners[i]);
            if (partner == null) {
                onlyBase.add(before.get(i).site());
            } else {
                pairs.add(new Matches.Pair<>(before.get(i).site(), partner.site()));
            }
        }
        free.values().forEach(added -> onlyHead.add(added.site()));
    }

    /** In a function too long to align, equal positions are paired only up to the first difference. */
    private void byPosition(List<Placed<T>> before, List<Placed<T>> after, int[] partners) {
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            if (!before.get(i).position().equals(after.get(i).position())) {
                return;
            }
            partners[i] = i;
        }
    }

    /** How far the function's first line has moved, if its sites are identified by line. */
    private long startShift(FunctionCounts was, Placed<T> firstBefore, FunctionCounts now, Placed<T> firstAfter) {
        return isLine(was, firstBefore) && isLine(now, firstAfter)
                ? (long) now.symbol().line() - was.symbol().line()
                : 0;
    }

    private boolean isLine(FunctionCounts owner, Placed<T> site) {
        return owner.symbol().line() > 0
                && site.site().line() == 0
                && site.place().rest().startsWith("*")
                && site.place().number() >= owner.symbol().line();
    }

    private List<Placed<T>> inOrder(List<Owned<T>> sites) {
        return sites.stream()
                .map(this::place)
                .sorted(Comparator.comparing((Placed<T> it) -> it.order())
                        .thenComparingLong(it -> it.site().weight()))
                .toList();
    }

    private Placed<T> place(Owned<T> owned) {
        String position = owned.location().position();
        Matcher first = FIRST_NUMBER.matcher(position);
        Alignment.Place place = first.find()
                ? new Alignment.Place(
                        first.group(1) == null ? Long.parseLong(first.group()) : Long.parseLong(first.group(1), 16),
                        position.substring(0, first.start()) + "*" + position.substring(first.end()))
                : new Alignment.Place(0, position);
        return new Placed<>(owned.site(), position, sortable(position), place);
    }

    /** Puts each number's length before it, so that line 9 sorts before line 10. */
    private static String sortable(String position) {
        return NUMBER.matcher(position)
                .replaceAll(number -> (char) ('a' + Math.min(number.group().length(), 25)) + number.group());
    }

    private static double distance(Site<?> was, Site<?> now) {
        double runs = distance(was.weight(), now.weight());
        if (was instanceof Branch before && now instanceof Branch after) {
            Double one = before.takenProbability();
            Double other = after.takenProbability();
            return one == null || other == null ? runs : (runs + Math.abs(one - other)) / 2;
        }
        return was instanceof Loop before && now instanceof Loop after
                ? (runs + distance(before.entries(), after.entries())) / 2
                : runs;
    }

    private static double distance(long one, long other) {
        return CostDistance.distance((double) Math.max(0, one), (double) Math.max(0, other));
    }
}
