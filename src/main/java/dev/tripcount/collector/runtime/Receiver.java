package dev.tripcount.collector.runtime;

import java.lang.ref.WeakReference;

/** A class that a call site has seen. It does not keep that class, or its loader, alive. */
public final class Receiver extends WeakReference<Class<?>> {
    /** For a hidden class, with its address. */
    public final String name;

    public final boolean hidden;

    Receiver(Class<?> type) {
        super(type);
        this.name = type.getTypeName();
        this.hidden = type.isHidden();
    }
}
