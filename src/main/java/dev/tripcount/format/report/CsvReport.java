package dev.tripcount.format.report;

import static dev.tripcount.profile.Counts.orNull;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.profile.text.Words;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** One table of every entry, with a column that names its section. An empty cell is unknown, or does not apply. */
public final class CsvReport {
    private enum Column {
        SECTION,
        NAME,
        FUNCTION,
        FILE,
        WEIGHT,
        SHARE,
        CALL_COUNT,
        SELF_COST,
        TOTAL_COST,
        TAKEN_COUNT,
        NOT_TAKEN_COUNT,
        TAKEN_PROBABILITY,
        ENTRY_COUNT,
        TOTAL_ITERATIONS,
        MIN_ITERATIONS,
        AVG_ITERATIONS,
        MAX_ITERATIONS,
        EXECUTION_COUNT,
        INSTRUCTION_COUNT,
        TOTAL_CYCLES,
        TOTAL_CALLS,
        MOST_COMMON_TARGET,
        HOT,
        PREDICTABLE,
        BENEFIT
    }

    /** What a spreadsheet would run as a formula. */
    private static final Pattern FORMULA = Pattern.compile("^\\s*[=+\\-@]|^[\\t\\r]");

    private final Analysis analysis;
    private final Profile profile;
    private final Thresholds rules;
    private final CSVPrinter out;
    private final @Nullable Object[] cells = new Object[Column.values().length];

    private CsvReport(Analysis analysis, CSVPrinter out) {
        this.analysis = analysis;
        this.profile = analysis.profile();
        this.rules = analysis.thresholds();
        this.out = out;
    }

    public static void write(Analysis analysis, List<String> warnings, OutputStream target) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(target, UTF_8));
        // Without the byte-order mark, Excel reads UTF-8 as a local code page.
        text.write('\uFEFF');
        new CsvReport(analysis, new CSVPrinter(text, CSVFormat.RFC4180)).write(warnings);
        text.flush();
    }

    private void write(List<String> warnings) throws IOException {
        out.printRecord(Arrays.stream(Column.values()).map(Words::id));
        for (int index : analysis.ranking().heaviestFirst().toArray()) {
            function(index);
            endRow();
        }
        sites("branch", profile.branches(), this::branch);
        sites("loop", profile.loops(), this::loop);
        sites("block", profile.blocks(), this::block);
        sites("indirect_call", profile.indirectCalls(), this::indirectCall);
        for (String warning : warnings) {
            set(Column.SECTION, "warning");
            set(Column.NAME, warning);
            endRow();
        }
    }

    private void function(int index) {
        FunctionCounts function = profile.functions().get(index);
        set(Column.SECTION, "function");
        set(Column.NAME, function.name());
        set(Column.FILE, function.symbol().file());
        count(Column.WEIGHT, analysis.ranking().weight(index));
        set(Column.SHARE, analysis.ranking().share(index));
        count(Column.CALL_COUNT, function.calls());
        count(Column.SELF_COST, function.selfCost());
        count(Column.TOTAL_COST, function.totalCost());
        set(Column.HOT, analysis.hot(index));
        set(Column.BENEFIT, rules.inlineBenefit(function));
    }

    private <T extends Site<T>> void sites(String section, List<T> sites, Consumer<T> fields) throws IOException {
        for (T site : Positions.largestFirst(sites, Site::weight).toList()) {
            FunctionCounts owner = profile.owner(site.location());
            set(Column.SECTION, section);
            set(Column.NAME, site.location());
            set(Column.FUNCTION, owner == null ? null : owner.name());
            count(Column.WEIGHT, site.weight());
            fields.accept(site);
            endRow();
        }
    }

    private void branch(Branch branch) {
        count(Column.TAKEN_COUNT, branch.taken());
        count(Column.NOT_TAKEN_COUNT, branch.notTaken());
        set(Column.TAKEN_PROBABILITY, branch.takenProbability());
        set(Column.PREDICTABLE, rules.predictable(branch));
    }

    private void loop(Loop loop) {
        count(Column.ENTRY_COUNT, loop.entries());
        count(Column.TOTAL_ITERATIONS, loop.iterations());
        count(Column.MIN_ITERATIONS, loop.minIterations());
        set(Column.AVG_ITERATIONS, loop.averageIterations());
        count(Column.MAX_ITERATIONS, loop.maxIterations());
        set(Column.HOT, rules.hot(loop));
        set(Column.BENEFIT, rules.unrollBenefit(loop));
    }

    private void block(Block block) {
        count(Column.EXECUTION_COUNT, block.executions());
        count(Column.INSTRUCTION_COUNT, block.instructions());
        count(Column.TOTAL_CYCLES, block.totalCycles());
        set(Column.HOT, rules.hot(block));
    }

    private void indirectCall(IndirectCall site) {
        String target = site.mostCommonTarget();
        count(Column.TOTAL_CALLS, site.totalCalls());
        set(Column.MOST_COMMON_TARGET, target == null ? null : profile.targetName(target));
        set(Column.BENEFIT, rules.devirtualizationBenefit(site));
    }

    private void count(Column column, long count) {
        set(column, orNull(count));
    }

    @SuppressWarnings("EnumOrdinal")
    private void set(Column column, @Nullable Object value) {
        cells[column.ordinal()] =
                value instanceof String text && FORMULA.matcher(text).find() ? "'" + text : value;
    }

    private void endRow() throws IOException {
        out.printRecord(cells);
        Arrays.fill(cells, null);
    }
}
