package dev.tripcount.format.jfr;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import org.jspecify.annotations.Nullable;

/** An event or a pooled value, whose fields are asked for by name, since each producer lays them out its own way. */
final class Struct {

    private static final int MOST_HOPS = 8;

    private final Type type;
    private final Cursor in;
    private final long[] values;

    Struct(Type type, Cursor in) {
        this.type = type;
        this.in = in;
        this.values = type.readFields(in, new long[type.size()]);
    }

    /** A number, a Boolean as 0 or 1, or a key into a pool. */
    long number(String field, long ifAbsent) {
        int index = type.indexOf(field);
        return index == Type.ABSENT ? ifAbsent : values[index];
    }

    /** Where a field's value starts, which names it within the chunk; {@link Type#ABSENT} for null. */
    int positionOf(String field) {
        int index = type.indexOf(field);
        return index == Type.ABSENT ? Type.ABSENT : position(type.field(index), values[index]);
    }

    private static int position(Type.Field field, long value) {
        return field.pooled() ? field.type().positionOf(value) : (int) value;
    }

    @Nullable
    Struct struct(String field) {
        int position = positionOf(field);
        return position == Type.ABSENT ? null : new Struct(typeOf(field), in.at(position));
    }

    /** Empty for null. */
    String text(String field) {
        int position = positionOf(field);
        return position == Type.ABSENT ? "" : text(typeOf(field), position, MOST_HOPS);
    }

    /** A string may be in a pool, and may be wrapped, as a symbol is, in a type with one field. */
    private String text(Type holder, int position, int hopsLeft) {
        if (position == Type.ABSENT) {
            return "";
        }
        Cursor value = in.at(position);
        if (hopsLeft == 0 || (!holder.isString() && holder.size() == 0)) {
            throw value.broken("a name is not a string");
        }
        if (!holder.isString()) {
            Type.Field only = holder.field(0);
            return text(only.type(), position(only, only.read(value, 0)), hopsLeft - 1);
        }
        return value.entersPooledString()
                ? text(holder, holder.positionOf(value.number()), hopsLeft - 1)
                : requireNonNullElse(value.string(), "");
    }

    /** The type of a field's value, or of each of its elements. */
    Type typeOf(String field) {
        int index = type.indexOf(field);
        if (index == Type.ABSENT) {
            throw in.broken(Words.quoted(type.name()) + " has no field " + field);
        }
        return type.field(index).type();
    }
}
