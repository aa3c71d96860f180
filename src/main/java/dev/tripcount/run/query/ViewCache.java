package dev.tripcount.run.query;

import static java.util.Objects.requireNonNull;

import dev.tripcount.run.memory.MemoryBudget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps the runs that were used last decoded, in what the memory budget has to spare. */
@Component
class ViewCache {

    private record Kept(RunView view, long bytes) {}

    private record Derived(List<RunView> views, Object variant, Object value) {}

    /** Every upload is remembered, and a heap full of small runs that nobody looks at keeps the collector busy. */
    private static final int MOST_RUNS = 12;

    // Strictly by last use, and within a limit that moves. Caffeine would keep old runs beside the two that a check
    // needs.
    private final Map<ViewKey, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);
    private final MemoryBudget budget;
    private @Nullable Derived derived;

    ViewCache(MemoryBudget budget) {
        this.budget = budget;
        budget.onPressure(this::trim);
    }

    synchronized Optional<RunView> find(ViewKey key) {
        return Optional.ofNullable(kept.get(key)).map(Kept::view);
    }

    synchronized RunView keep(ViewKey key, RunView view, long bytes) {
        dropAll(other -> other.equals(key) || (other.id().equals(key.id()) && other.revision() < key.revision()));
        kept.put(key, new Kept(view, bytes));
        trim(key);
        return view;
    }

    private void trim() {
        trim(null);
    }

    private synchronized void trim(@Nullable ViewKey newest) {
        List<Map.Entry<ViewKey, Kept>> idle = kept.entrySet().stream()
                .filter(entry -> !budget.isHeld(entry.getKey()))
                .toList();
        long all = kept.values().stream().mapToLong(Kept::bytes).sum();
        // A sixth is left free, since lists and checks hold more for a run than its entries.
        long excess = Math.max(
                all - budget.total() * 5 / 6,
                idle.stream().mapToLong(entry -> entry.getValue().bytes()).sum() - budget.spare());
        for (Map.Entry<ViewKey, Kept> entry : idle) {
            if ((excess > 0 || kept.size() > MOST_RUNS) && !entry.getKey().equals(newest)) {
                excess -= entry.getValue().bytes();
                drop(entry.getKey());
            }
        }
    }

    synchronized void dropAll(Predicate<ViewKey> unwanted) {
        kept.keySet().stream().filter(unwanted).toList().forEach(this::drop);
    }

    private void drop(ViewKey key) {
        Kept dropped = requireNonNull(kept.remove(key));
        if (derived != null && derived.views().contains(dropped.view())) {
            derived = null;
        }
    }

    synchronized <T> Optional<T> derived(Class<T> type, List<RunView> views, Object variant) {
        return Optional.ofNullable(derived)
                .filter(last -> last.views().equals(views) && last.variant().equals(variant))
                .map(Derived::value)
                .filter(type::isInstance)
                .map(type::cast);
    }

    synchronized void keepDerived(List<RunView> views, Object variant, Object value) {
        if (kept.values().stream().map(Kept::view).toList().containsAll(views)) {
            derived = new Derived(views, variant, value);
        }
    }
}
