package dev.schemas.xml;

import dev.schemas.dataset.Dataset;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormattedLocation;
import dev.schemas.file.Locations;
import dev.schemas.file.Options;
import dev.schemas.file.TextFiles;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * An XML file, or a folder or glob of them, with its options. It is both a source and a sink. Immutable: each option
 * returns a new value.
 *
 * <p>Each occurrence of one element is a row. Its attributes and child elements fill the fields of their names, at any
 * depth. Nothing that a document refers to is ever opened: a DTD is not read, and one inside the file is refused.
 */
public final class Xml implements FormattedLocation {
    private final String location;
    private final Settings settings;

    private Xml(String location, Settings settings) {
        this.location = location;
        this.settings = settings;
    }

    /** Names a file, folder or glob. */
    public static Xml file(String location) {
        return new Xml(location, new Settings());
    }

    /** Names a file or folder. */
    public static Xml file(Path path) {
        return file(Locations.of(path));
    }

    /** Names a folder of XML files, with partitions or without. For options, see {@link #asDataset}. */
    public static Dataset dataset(String location) {
        return file(location).asDataset();
    }

    public static Dataset dataset(Path path) {
        return file(path).asDataset();
    }

    /** Takes the location as a dataset's folder, whose files have these options. */
    public Dataset asDataset() {
        return Dataset.of(location, "xml", format());
    }

    /**
     * Names the element that is a row: {@code order} at any depth, {@code open/order} within {@code open}, or
     * {@code /shop/open/order} from the root. Reading finds it without this; writing says {@code /rows/row}.
     */
    public Xml element(String path) {
        return with(copy -> copy.element = Selector.of(path));
    }

    /** Reads the file in this encoding, whatever its declaration says. A byte order mark overrules it. */
    public Xml charset(Charset charset) {
        return with(copy -> copy.charset = charset.name());
    }

    /** Does the same for an encoding's name, such as {@code windows-1252}. */
    public Xml charset(String name) {
        return charset(TextFiles.charset(name));
    }

    /** Takes the white space off both ends of each text, as it always is off other values. */
    public Xml trim() {
        return with(copy -> copy.trim = true);
    }

    /** Infers the schema from every row, and not from the first 20,000. */
    public Xml inferFromAllRows() {
        return with(copy -> copy.inferFromAllRows = true);
    }

    /** Changes the limit of 64 MiB on one row. */
    public Xml maxRowBytes(int bytes) {
        return with(copy -> copy.maxRowBytes = Options.within("maxRowBytes", bytes, 1, 1 << 29));
    }

    /** Changes the limit of 50,000 on the different names in a file, and on the fields that are inferred. */
    public Xml maxColumns(int count) {
        return with(copy -> copy.maxColumns = Options.within("maxColumns", count, 1, Integer.MAX_VALUE));
    }

    /** Changes the limit of 200 levels of elements. */
    public Xml maxDepth(int levels) {
        return with(copy -> copy.maxDepth = Options.within("maxDepth", levels, 1, 1000));
    }

    @Override
    public FileFormat format() {
        return new XmlFormat(settings);
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public String toString() {
        return name();
    }

    private Xml with(Consumer<Settings> change) {
        return new Xml(location, settings.with(change));
    }
}
