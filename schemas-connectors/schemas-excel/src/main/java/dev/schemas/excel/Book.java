package dev.schemas.excel;

import dev.schemas.error.DamagedInput;
import dev.schemas.error.Messages;
import dev.schemas.file.DataFile;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.TaskContext;
import dev.schemas.text.XmlEscapes;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An open workbook: its sheets, and what is needed to understand their cells. */
final class Book implements Closeable {
    /** The limit on each part that is held in memory with no budget: the lists of sheets, styles and links. */
    private static final int LARGEST_INDEX = 64 << 20;

    private static final int READ_AHEAD_FROM = 1 << 19;

    private final DataFile file;
    private final Settings settings;
    private final Archive archive;
    private final List<Sheet> sheets = new ArrayList<>();
    private final SharedStrings strings;
    private final Styles styles;
    private final @Nullable TaskContext job;
    private boolean from1904;

    /** A worksheet, and the part that holds it. */
    record Sheet(String name, String part, boolean visible) implements Serializable {}

    /** What Format as Table has marked. Its cells include the header and any rows of totals. */
    record DefinedTable(Range cells, boolean hasTotals) {}

    private record Link(String type, String target) {}

    private Book(DataFile file, Settings settings, Archive archive, @Nullable TaskContext job) throws IOException {
        this.job = job;
        this.file = file;
        this.settings = settings;
        this.archive = archive;
        String main = target(links(""), "officeDocument");
        if (main == null || main.endsWith(".bin")) {
            throw new DamagedInput("this zip is not an .xlsx workbook; if it is .ods or .xlsb, save it as .xlsx", null);
        }
        Map<String, Link> links = links(main);
        readSheets(main, links);
        String stylesPart = target(links, "styles");
        if (stylesPart == null) {
            styles = new Styles();
        } else {
            try (Part part = index(stylesPart)) {
                styles = new Styles(part);
            }
        }
        MemoryBudget memory = job != null
                ? job.memory()
                : new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);
        String stringsPart = target(links, "sharedStrings");
        strings = new SharedStrings(
                stringsPart == null || archive.size(stringsPart) < 0 ? null : part(stringsPart), memory);
    }

    /** Opens a workbook outside a job. */
    static Book open(DataFile file, Settings settings) throws IOException {
        return open(file, settings, null);
    }

    static Book open(DataFile file, Settings settings, @Nullable TaskContext job) throws IOException {
        Archive archive = Archive.open(file, settings);
        try {
            return new Book(file, settings, archive, job);
        } catch (IOException | RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    DataFile file() {
        return file;
    }

    long checksum() {
        return archive.checksum();
    }

    List<Sheet> sheets() {
        return sheets;
    }

    List<String> sheetNames() {
        return sheets.stream().map(Sheet::name).toList();
    }

    SharedStrings strings() {
        return strings;
    }

    Styles styles() {
        return styles;
    }

    /** Tells whether days count from 1904, as they did on the Macintosh, and not from 1900. */
    boolean from1904() {
        return from1904;
    }

    /** Names a sheet in messages. */
    String where(Sheet sheet) {
        return file + ", sheet " + Messages.quote(sheet.name());
    }

    Part part(String name) throws IOException {
        return new Part(archive, name, settings.maxRowBytes, archive.size(name) > READ_AHEAD_FROM ? job : null);
    }

    /** Returns those of a sheet's tables that have a header. */
    List<DefinedTable> tables(Sheet sheet) throws IOException {
        List<DefinedTable> tables = new ArrayList<>();
        for (String name : links(sheet.part()).values().stream()
                .filter(link -> link.type().equals("table"))
                .map(Link::target)
                .distinct()
                .toList()) {
            try (Part part = index(name)) {
                Range cells = part.nextElement() == null ? null : Range.parse(part.attribute("ref"));
                if (cells != null && !part.attribute("headerRowCount").equals("0")) {
                    tables.add(new DefinedTable(
                            cells, part.attribute("totalsRowCount").equals("1")));
                }
            }
        }
        return tables;
    }

    @Override
    public void close() throws IOException {
        try (archive) {
            strings.close();
        }
    }

    private void readSheets(String main, Map<String, Link> links) throws IOException {
        try (Part part = index(main)) {
            for (String element = part.nextElement(); element != null; element = part.nextElement()) {
                if (element.equals("workbookPr")) {
                    from1904 |= List.of("1", "true").contains(part.attribute("date1904"));
                } else if (element.equals("sheet")) {
                    Link link = links.get(part.attribute("id"));
                    if (link != null && link.type().equals("worksheet")) {
                        boolean visible = List.of("", "visible").contains(part.attribute("state"));
                        sheets.add(new Sheet(XmlEscapes.unescape(part.attribute("name")), link.target(), visible));
                    }
                }
            }
        }
        if (sheets.isEmpty()) {
            throw new DamagedInput("the file has no worksheet", null);
        }
    }

    /** Returns what a part refers to, by the id of each link. */
    private Map<String, Link> links(String from) throws IOException {
        String folder = from.substring(0, from.lastIndexOf('/') + 1);
        String name = folder + "_rels/" + from.substring(folder.length()) + ".rels";
        Map<String, Link> links = new LinkedHashMap<>();
        if (archive.size(name) < 0) {
            return links;
        }
        try (Part part = index(name)) {
            while (part.nextElement() != null) {
                String type = part.attribute("Type");
                String target = part.attribute("Target");
                if (!part.attribute("TargetMode").equals("External")) {
                    links.put(
                            part.attribute("Id"),
                            new Link(
                                    type.substring(type.lastIndexOf('/') + 1),
                                    normal(target.startsWith("/") ? target : folder + target)));
                }
            }
        }
        return links;
    }

    private Part index(String name) throws IOException {
        if (archive.size(name) > LARGEST_INDEX) {
            throw new DamagedInput(
                    "the part " + Messages.quote(name) + " is larger than 64 MiB; copy the sheet into a new workbook",
                    null);
        }
        return part(name);
    }

    private static @Nullable String target(Map<String, Link> links, String type) {
        return links.values().stream()
                .filter(link -> link.type().equals(type))
                .map(Link::target)
                .findFirst()
                .orElse(null);
    }

    private static String normal(String path) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return String.join("/", names);
    }
}
