package dev.tripcount.format.callgrind;

import com.carrotsearch.hppc.LongLongHashMap;
import java.util.Arrays;

/**
 * Tells a direct call from one through a pointer by the size of its instruction, which is the distance to where it
 * returned. That works on x86 alone: other processors' calls all have one size.
 */
final class CallSizes {

    enum Kind {
        DIRECT,
        INDIRECT,
        UNKNOWN
    }

    private final ControlFlow flow;
    private final long[] addresses;
    private final LongLongHashMap jumpsInto = new LongLongHashMap();
    private final boolean x86;

    CallSizes(ControlFlow flow) {
        this.flow = flow;
        this.addresses = flow.addresses();
        this.x86 = Arrays.stream(addresses)
                        .map(address -> address & 1)
                        .distinct()
                        .limit(2)
                        .count()
                == 2;
        flow.jumps().forEach((jump, count) -> jumpsInto.addTo(jump.to(), count));
    }

    Kind of(long address, long calls) {
        int at = Arrays.binarySearch(addresses, address);
        if (!x86 || at < 0 || at + 1 == addresses.length || flow.executions(address) != calls) {
            return Kind.UNKNOWN;
        }
        // Valgrind counts a jump to a function as a call. What follows that is reached only by other jumps.
        long next = addresses[at + 1];
        if (flow.executions(next) - jumpsInto.get(next) != calls) {
            return Kind.UNKNOWN;
        }
        // Six bytes are a call through a table, or one that the linker has made direct.
        return switch ((int) Math.min(next - address, Byte.MAX_VALUE)) {
            case 5 -> Kind.DIRECT;
            case 2, 3, 4, 7, 8 -> Kind.INDIRECT;
            default -> Kind.UNKNOWN;
        };
    }
}
