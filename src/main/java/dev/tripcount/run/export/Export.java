package dev.tripcount.run.export;

import dev.tripcount.format.nativejson.NativeWriter;
import dev.tripcount.format.report.CsvReport;
import dev.tripcount.format.report.TextReport;
import dev.tripcount.profile.Analysis;
import dev.tripcount.web.Downloads;
import dev.tripcount.web.Requests;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;

/** The forms in which a run can be written afresh. */
public enum Export {
    NATIVE(
            "Native JSON",
            "application/json",
            "json",
            "Keys are sorted, derived fields are worked out afresh by the default rules, missing counts become 0, and unknown fields are left out."),
    CSV(
            "CSV",
            "text/csv;charset=UTF-8",
            "csv",
            "Every entry, for a spreadsheet. A name that looks like a formula gets an apostrophe in front."),
    TEXT("Text report", "text/plain;charset=UTF-8", "txt", "The 50 heaviest entries of each section.");

    private final String title;
    private final String contentType;
    private final String extension;
    private final String changes;

    Export(String title, String contentType, String extension, String changes) {
        this.title = title;
        this.contentType = contentType;
        this.extension = extension;
        this.changes = changes;
    }

    public String id() {
        return Requests.spelling(this);
    }

    public String title() {
        return title;
    }

    /** How it differs from the original. */
    public String changes() {
        return changes;
    }

    void send(Analysis analysis, String name, HttpServletResponse response) throws IOException {
        Downloads.begin(response, contentType, name + "." + extension);
        OutputStream out = response.getOutputStream();
        switch (this) {
            case NATIVE -> NativeWriter.write(analysis.profile(), out);
            case CSV -> CsvReport.write(analysis, out);
            case TEXT -> TextReport.write(analysis, out);
        }
    }
}
