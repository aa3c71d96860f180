package dev.tripcount.format.callgrind;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.analysis.Footprint;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How often each of one function's instructions ran, and where its jumps went. */
final class ControlFlow {
    private static final int INSTRUCTION_BYTES = 40;

    /** @param inlinedFrom null within the function's own file */
    record Jump(
            long from,
            long to,
            boolean conditional,
            long line,
            @Nullable String inlinedFrom) {}

    private final ReadContext context;
    private final LongLongHashMap executions = new LongLongHashMap();
    private final Map<Jump, Long> jumps = new HashMap<>();
    private long lastAddress = -1;
    private long repeatedCount;

    ControlFlow(ReadContext context) {
        this.context = context;
    }

    void executed(long address, long count) {
        if (count > 0) {
            if (executions.addTo(address, count) == count) {
                context.use(INSTRUCTION_BYTES);
            }
            repeatedCount = address == lastAddress ? count : 0;
            lastAddress = address;
        }
    }

    /** Just before a call, Valgrind lists its instruction a second time, with what the PLT's stub cost. */
    void called(long address) {
        if (address == lastAddress) {
            executions.addTo(address, -repeatedCount);
        }
        lastAddress = -1;
    }

    void jumped(Jump jump, long count) {
        if (count > 0) {
            context.use(jumps.merge(jump, count, Counts::add) == count ? Footprint.DETAIL : 0);
        }
        lastAddress = -1;
    }

    Map<Jump, Long> jumps() {
        return jumps;
    }

    long executions(long address) {
        return executions.get(address);
    }

    long[] addresses() {
        long[] addresses = executions.keys().toArray();
        Arrays.sort(addresses);
        return addresses;
    }
}
