package dev.tripcount.explore.export;

import dev.tripcount.format.collapsed.CollapsedWriter;
import dev.tripcount.format.llvmtext.LlvmTextWriter;
import dev.tripcount.format.nativejson.NativeExport;
import dev.tripcount.format.pprof.PprofWriter;
import dev.tripcount.format.report.CsvReport;
import dev.tripcount.format.report.TextReport;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Downloads;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Requests;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The forms in which a run can be written afresh. */
public enum Export {
    NATIVE(
            "Native JSON",
            "application/json",
            "json",
            "Use this one to upload the run to Tripcount again. Machine Dialect fails on its unknown counts, which are null.",
            "sampled stacks and the callers that only they show, threads and labels, LLVM's records, and fields that Tripcount does not know",
            ReadBack.YES),
    MACHINE_DIALECT(
            "Machine Dialect JSON",
            "application/json",
            "machine-dialect.json",
            "Use this one with Machine Dialect's own tools. It is the native file without nulls.",
            "what the native file does, lines, tests, other metrics, and unknown counts, which any reader then takes as 0",
            ReadBack.PARTLY),
    CSV(
            "CSV",
            "text/csv;charset=UTF-8",
            "csv",
            "A row for each entry, for a spreadsheet. A name that looks like a formula gets an apostrophe in front.",
            "callers, stacks, lines, histograms, all but a site's top target, the unit and the sampling rate",
            ReadBack.NO),
    TEXT(
            "Text report",
            "text/plain;charset=UTF-8",
            "txt",
            "The main counts of the 50 heaviest entries of each section, for a terminal.",
            "everything else but the warnings",
            ReadBack.NO),
    PPROF(
            "pprof",
            "application/octet-stream",
            "pb.gz",
            "Stacks with lines and inlined frames, and any call counts. Go's -pgo takes that of a CPU profile from Go 1.20 or newer.",
            "other metrics, addresses, labels, branches, call sites and their targets",
            ReadBack.YES),
    COLLAPSED(
            "Collapsed stacks",
            "text/plain;charset=UTF-8",
            "folded",
            "Stacks of raw names, for flame graph tools. Functions of one name become one.",
            "files, lines, all counts but the weights, the unit, the sampling rate and warnings",
            ReadBack.PARTLY),
    LLVM_TEXT(
            "LLVM text",
            "text/plain;charset=UTF-8",
            "proftext",
            "Every record and flag. llvm-profdata merge turns it into what clang takes. Warnings become comments, which no reader shows.",
            "temporal traces and the sampling rate",
            ReadBack.YES);

    /** Whether an upload of the export gives back what the export holds. */
    private enum ReadBack {
        YES("Tripcount can read it back."),
        PARTLY("Uploaded again, it may give other figures."),
        NO("Tripcount cannot read it back.");

        private final String sentence;

        ReadBack(String sentence) {
            this.sentence = sentence;
        }
    }

    private final String title;
    private final String contentType;
    private final String extension;
    private final String use;
    private final String leftOut;
    private final ReadBack readBack;

    Export(String title, String contentType, String extension, String use, String leftOut, ReadBack readBack) {
        this.title = title;
        this.contentType = contentType;
        this.extension = extension;
        this.use = use;
        this.leftOut = leftOut;
        this.readBack = readBack;
    }

    /** Those that would be right for a profile. */
    public static List<Export> offeredFor(Profile profile) {
        return Arrays.stream(values()).filter(export -> export.fits(profile)).toList();
    }

    private boolean fits(Profile profile) {
        return switch (this) {
            case PPROF, COLLAPSED -> profile.stacks().size() > 0;
            case LLVM_TEXT -> LlvmTextWriter.canWrite(profile);
            default -> true;
        };
    }

    public static Export named(String format) {
        return Requests.choice(Export.class, "format", format, Export::id);
    }

    /** With a hyphen, as a format's id has. */
    public String id() {
        return Words.id(this).replace('_', '-');
    }

    public String title() {
        return title;
    }

    /** What it holds, and what it is for. */
    public String use() {
        return use;
    }

    public String losses() {
        return "It leaves out " + leftOut + ". " + readBack.sentence;
    }

    /** @param others the run in its other metrics, which only the native file holds */
    public void send(
            Analysis analysis, List<Profile> others, List<String> warnings, String name, HttpServletResponse response)
            throws IOException {
        Profile profile = analysis.profile();
        if (!fits(profile)) {
            throw Problem.unprocessable("This run cannot be written as " + id() + ", which needs "
                    + (this == LLVM_TEXT ? "an LLVM text profile with no count left out" : "stacks")
                    + ". It can be written as: "
                    + offeredFor(profile).stream().map(Export::id).collect(Collectors.joining(", ")) + ".");
        }
        Downloads.begin(response, contentType, name + "." + extension);
        OutputStream out = response.getOutputStream();
        switch (this) {
            case NATIVE -> NativeExport.write(profile, others, warnings, out);
            case MACHINE_DIALECT -> NativeExport.writeForMachineDialect(profile, warnings, out);
            case CSV -> CsvReport.write(analysis, warnings, out);
            case TEXT -> TextReport.write(analysis, warnings, out);
            case PPROF -> PprofWriter.write(profile, warnings, out);
            case COLLAPSED -> CollapsedWriter.write(profile, out);
            case LLVM_TEXT -> LlvmTextWriter.write(profile, warnings, out);
        }
    }
}
