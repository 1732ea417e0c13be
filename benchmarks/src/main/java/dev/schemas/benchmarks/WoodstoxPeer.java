package dev.schemas.benchmarks;

import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Woodstox, with the mapping that its users write by hand. */
final class WoodstoxPeer {
    private WoodstoxPeer() {}

    static void read(Path file, Consumer<Order> action) throws IOException, XMLStreamException {
        try (InputStream in = Files.newInputStream(file)) {
            XMLStreamReader xml = new WstxInputFactory().createXMLStreamReader(in);
            xml.nextTag();
            while (xml.nextTag() == START_ELEMENT) {
                action.accept(order(xml));
            }
        }
    }

    private static Order order(XMLStreamReader xml) throws XMLStreamException {
        long id = 0;
        Instant placed = Instant.EPOCH;
        int customer = 0;
        String country = "";
        String city = "";
        Integer quantity = null;
        double price = 0;
        boolean express = false;
        String note = null;
        while (xml.nextTag() == START_ELEMENT) {
            switch (xml.getLocalName()) {
                case "id" -> id = Long.parseLong(xml.getElementText());
                case "placed" -> placed = Instant.parse(xml.getElementText());
                case "customer" -> customer = Integer.parseInt(xml.getElementText());
                case "country" -> country = xml.getElementText();
                case "city" -> city = xml.getElementText();
                case "quantity" -> quantity = Integer.valueOf(xml.getElementText());
                case "price" -> price = Double.parseDouble(xml.getElementText());
                case "express" -> express = Boolean.parseBoolean(xml.getElementText());
                default -> note = xml.getElementText();
            }
        }
        return new Order(id, placed, customer, country, city, quantity, price, express, note);
    }

    static void write(List<Order> orders, Path file) throws IOException, XMLStreamException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            XMLStreamWriter xml = new WstxOutputFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument();
            xml.writeStartElement("rows");
            for (Order order : orders) {
                xml.writeStartElement("row");
                element(xml, "id", order.id());
                element(xml, "placed", order.placed());
                element(xml, "customer", order.customer());
                element(xml, "country", order.country());
                element(xml, "city", order.city());
                element(xml, "quantity", order.quantity());
                element(xml, "price", order.price());
                element(xml, "express", order.express());
                element(xml, "note", order.note());
                xml.writeEndElement();
                xml.writeCharacters("\n");
            }
            xml.writeEndDocument();
            xml.close();
        }
    }

    private static void element(XMLStreamWriter xml, String name, @Nullable Object value) throws XMLStreamException {
        if (value != null) {
            xml.writeStartElement(name);
            xml.writeCharacters(value.toString());
            xml.writeEndElement();
        }
    }
}
