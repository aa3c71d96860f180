package dev.tripcount.web;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.text.Words;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The parameters that every list takes. */
public record ListQuery(
        @Parameter(description = "From 0") @Nullable Integer page,

        @Parameter(description = "Up to 1,000; 50 by default") @Nullable
        Integer size,

        @Parameter(description = "A substring to look for, in any case") @Nullable
        String q,

        @Parameter(description = "A field of the items") @Nullable
        String sort,

        @Parameter(description = "asc or desc") @Nullable String order) {

    private static final int USUAL_SIZE = 50;
    private static final int LARGEST_SIZE = 1_000;

    public ListQuery {
        if (page != null && page < 0) {
            throw Problem.badRequest("The parameter page counts from 0, and cannot be " + page + ".");
        }
        size = size == null ? null : Inputs.upTo(LARGEST_SIZE, "size", size);
        order = order == null || order.isEmpty() ? null : order.toLowerCase(Locale.ROOT);
        if (order != null && !order.equals("asc") && !order.equals("desc")) {
            throw Problem.badRequest("The parameter order must be asc or desc, not " + Words.quoted(order) + ".");
        }
        sort = sort == null || sort.isEmpty() ? null : sort;
    }

    public static ListQuery first(int size) {
        return new ListQuery(0, size, null, null, null);
    }

    public int pageNumber() {
        return requireNonNullElse(page, 0);
    }

    public int pageSize() {
        return requireNonNullElse(size, USUAL_SIZE);
    }

    public long offset() {
        return (long) pageNumber() * pageSize();
    }

    /** Unless told otherwise, text sorts from A, and numbers and times from the largest. */
    public boolean descending(boolean text) {
        return order == null ? !text : order.equals("desc");
    }

    /** The search text in lower case; empty if there is none. */
    public String needle() {
        return requireNonNullElse(q, "").toLowerCase(Locale.ROOT);
    }

    public static boolean contains(@Nullable String text, String needle) {
        return text != null && text.toLowerCase(Locale.ROOT).contains(needle);
    }

    public Problem unknownSort(Collection<String> fields) {
        return Problem.badRequest("This list cannot be sorted by " + Words.quoted(String.valueOf(sort))
                + ". Use one of: " + String.join(", ", new TreeSet<>(fields)) + ".");
    }
}
