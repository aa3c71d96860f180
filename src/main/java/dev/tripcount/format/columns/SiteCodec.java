package dev.tripcount.format.columns;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Tally;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The columns of the four sections whose entries have locations. Stored data pins this layout. */
final class SiteCodec {
    private SiteCodec() {}

    static void writeBranches(ColumnWriter out, List<Branch> rows) throws IOException {
        out.counts(rows, Branch::taken);
        out.counts(rows, Branch::notTaken);
        out.counts(rows, Branch::line);
    }

    static List<Branch> readBranches(ColumnReader in, String[] keys) throws IOException {
        long[] taken = in.counts(keys.length);
        long[] notTaken = in.counts(keys.length);
        int[] lines = in.ints(keys.length);
        return ColumnReader.rows(keys.length, i -> new Branch(keys[i], taken[i], notTaken[i], lines[i]));
    }

    /** In a blob of their own, since the branches' is of an earlier release. */
    static void writeTruths(ColumnWriter out, List<Branch> rows) throws IOException {
        out.counts(rows, row -> row.takenIsTrue() ? 1 : 0);
    }

    static List<Branch> withTruths(ColumnReader in, List<Branch> rows) throws IOException {
        int[] truths = in.ints(rows.size());
        return ColumnReader.rows(rows.size(), i -> {
            Branch row = rows.get(i);
            return new Branch(row.location(), row.taken(), row.notTaken(), row.line(), truths[i] == 1);
        });
    }

    static void writeLoops(ColumnWriter out, List<Loop> rows) throws IOException {
        out.counts(rows, Loop::entries);
        out.counts(rows, Loop::iterations);
        out.counts(rows, Loop::minIterations);
        out.counts(rows, Loop::maxIterations);
        out.counts(rows, Loop::line);
        out.counts(
                rows,
                row -> row.histogram() == null
                        ? UNKNOWN
                        : row.histogram().buckets().size());
        List<Histogram.Bucket> buckets = rows.stream()
                .map(Loop::histogram)
                .filter(Objects::nonNull)
                .flatMap(histogram -> histogram.buckets().stream())
                .toList();
        out.counts(buckets, Histogram.Bucket::low);
        out.counts(buckets, Histogram.Bucket::high);
        out.counts(buckets, Histogram.Bucket::entries);
    }

    static List<Loop> readLoops(ColumnReader in, String[] keys) throws IOException {
        int size = keys.length;
        long[] entries = in.counts(size);
        long[] iterations = in.counts(size);
        long[] minimums = in.counts(size);
        long[] maximums = in.counts(size);
        int[] lines = in.ints(size);
        List<Histogram> histograms = readHistograms(in, in.ints(size));
        return ColumnReader.rows(
                size,
                i -> new Loop(
                        keys[i], entries[i], iterations[i], minimums[i], maximums[i], histograms.get(i), lines[i]));
    }

    private static List<Histogram> readHistograms(ColumnReader in, int[] sizes) throws IOException {
        int total = Arrays.stream(sizes).filter(Counts::known).sum();
        long[] lows = in.counts(total);
        long[] highs = in.counts(total);
        long[] entries = in.counts(total);
        return ColumnReader.groups(
                sizes,
                ColumnReader.rows(total, i -> new Histogram.Bucket(lows[i], highs[i], entries[i])),
                Histogram::new);
    }

    static void writeBlocks(ColumnWriter out, List<Block> rows) throws IOException {
        out.counts(rows, Block::executions);
        out.counts(rows, Block::instructions);
        out.counts(rows, Block::totalCycles);
        out.counts(rows, Block::line);
    }

    static List<Block> readBlocks(ColumnReader in, String[] keys) throws IOException {
        long[] executions = in.counts(keys.length);
        long[] instructions = in.counts(keys.length);
        long[] cycles = in.counts(keys.length);
        int[] lines = in.ints(keys.length);
        return ColumnReader.rows(
                keys.length, i -> new Block(keys[i], executions[i], instructions[i], cycles[i], lines[i]));
    }

    static void writeIndirectCalls(ColumnWriter out, List<IndirectCall> rows) throws IOException {
        out.counts(rows, IndirectCall::totalCalls);
        out.counts(rows, IndirectCall::line);
        out.tallies(rows, IndirectCall::targets);
        out.counts(rows, row -> row.specialization() == null ? UNKNOWN : 1);
        List<Specialization> caches = rows.stream()
                .map(IndirectCall::specialization)
                .filter(Objects::nonNull)
                .toList();
        out.counts(caches, Specialization::attempts);
        out.counts(caches, Specialization::failures);
        out.counts(caches, Specialization::deopts);
        out.counts(caches, Specialization::hits);
        out.counts(caches, Specialization::misses);
    }

    static List<IndirectCall> readIndirectCalls(ColumnReader in, String[] keys) throws IOException {
        long[] totals = in.counts(keys.length);
        int[] lines = in.ints(keys.length);
        List<Tally> targets = in.tallies(keys.length);
        List<Specialization> caches = readSpecializations(in, in.ints(keys.length));
        return ColumnReader.rows(
                keys.length, i -> new IndirectCall(keys[i], totals[i], targets.get(i), caches.get(i), lines[i]));
    }

    private static List<Specialization> readSpecializations(ColumnReader in, int[] present) throws IOException {
        int total = Arrays.stream(present).filter(Counts::known).sum();
        long[] attempts = in.counts(total);
        long[] failures = in.counts(total);
        long[] deopts = in.counts(total);
        long[] hits = in.counts(total);
        long[] misses = in.counts(total);
        List<Specialization> caches = ColumnReader.rows(
                total, i -> new Specialization(attempts[i], failures[i], deopts[i], hits[i], misses[i]));
        return ColumnReader.groups(present, caches, one -> one.get(0));
    }
}
