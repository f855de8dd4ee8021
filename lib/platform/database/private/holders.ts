import type net from "node:net";
import type { PrivateRecord } from "../engine";

/** The keeper's first line to a holder. */
export type Greeting = { url: string; record: PrivateRecord } | { failure: string };
/** A later one. After a failure there are no more. */
export type News = { note: string } | { failure: string };

function send(socket: net.Socket, message: Greeting | News): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** Those who hold the database, by their connections to the keeper. */
export class Holders {
  private readonly waiting = new Set<net.Socket>();
  private readonly greeted = new Set<net.Socket>();
  private greeting: Greeting | undefined;

  get isEmpty(): boolean {
    return this.waiting.size + this.greeted.size === 0;
  }

  add(socket: net.Socket): void {
    this.waiting.add(socket);
    this.greetWith(this.greeting);
  }

  delete(socket: net.Socket): void {
    this.waiting.delete(socket);
    this.greeted.delete(socket);
  }

  /** With undefined, whoever comes is kept waiting. */
  greetWith(greeting: Greeting | undefined): void {
    this.greeting = greeting;
    if (!greeting) return;
    for (const socket of this.waiting) {
      send(socket, greeting);
      this.greeted.add(socket);
    }
    this.waiting.clear();
  }

  tell(news: News): void {
    for (const socket of this.greeted) send(socket, news);
  }

  fail(failure: string): void {
    this.tell({ failure });
    this.greetWith({ failure });
  }
}
