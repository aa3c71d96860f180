package dev.tripcount.run;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The shards of a run that is sent in parts.
 *
 * @param received by number, from 1
 */
public record ShardSet(String group, int count, SortedMap<Integer, Shard> received) {
    public record Shard(
            String fingerprint,
            @Nullable Double work,
            List<RunPart> parts,
            List<String> warnings,
            List<String> skipped) {}

    public ShardSet with(int number, Shard shard) {
        SortedMap<Integer, Shard> more = new TreeMap<>(received);
        more.put(number, shard);
        return new ShardSet(group, count, more);
    }

    public List<Integer> missing() {
        return IntStream.rangeClosed(1, count)
                .filter(number -> !received.containsKey(number))
                .boxed()
                .toList();
    }

    public <T> List<T> all(Function<Shard, List<T>> part) {
        return received.values().stream()
                .flatMap(shard -> part.apply(shard).stream())
                .toList();
    }

    /** The work of all the shards; null unless each gave its own. */
    public @Nullable Double work() {
        return Labels.totalWork(received.values().stream().map(Shard::work));
    }
}
