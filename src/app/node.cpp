#include "app/node.hpp"

#include "api/account_routes.hpp"
#include "api/event_routes.hpp"
#include "api/hold_routes.hpp"
#include "api/operation_routes.hpp"
#include "api/order_routes.hpp"
#include "api/organiser_routes.hpp"
#include "api/refund_routes.hpp"
#include "api/router.hpp"
#include "api/stripe_routes.hpp"
#include "api/ticket_routes.hpp"
#include "api/waiting_routes.hpp"
#include "base/log.hpp"
#include "checkout/order_mail.hpp"
#include "checkout/test_provider.hpp"
#include "db/migrate.hpp"
#include "db/secrets.hpp"
#include "payments/stripe.hpp"
#include "postgres/private_postgres.hpp"
#include "sale/sweeper.hpp"

namespace usher {

/// The built web site.
std::span<const EmbeddedFile> web_files();

namespace {

constexpr std::chrono::seconds time_to_drain{10};
constexpr std::uint8_t token_key_number = 1;

/// The database, migrated, and what is read from it once.
struct Installation {
  explicit Installation(const ServeOptions& options)
      : postgres{options.database.empty() ? std::make_unique<PrivatePostgres>(options.data) : nullptr},
        url{postgres ? postgres->url() : options.database},
        connection{migrated(url)},
        keys{connection, options.admin_key} {
    connection.close();
  }

  static db::Connection migrated(const std::string& url) {
    db::Connection connection{url};
    db::migrate(connection);
    if (!db::is_durable(connection))
      log::warning("PostgreSQL has fsync off: a power cut can lose tickets that were paid for");
    return connection;
  }

  std::unique_ptr<PrivatePostgres> postgres;
  std::string url;
  db::Connection connection;
  ApiKeys keys;
  Signer signer{token_key_number, db::shared_secret(connection, "tokens")};
  Buyers buyers{connection};
  SignIn sign_in{connection};
};

/// Everything that sells. The parts call each other from their threads, so all stop before any is gone.
struct Sales {
  Sales(const std::string& url, const StripeOptions& stripe_options)
      : catalog{url, venues, clock},
        writers{url, venues},
        rooms{url, catalog, writers, clock},
        test_provider{url},
        stripe{stripe_options.is_set() ? std::make_unique<StripeProvider>(stripe_options) : nullptr},
        checkout{writers, rooms, test_provider, stripe.get()},
        queue{url, catalog, rooms, checkout, clock, stripe_options.rate},
        canceller{url, catalog, checkout},
        sweeper{url, writers} {}

  Sales(const Sales&) = delete;
  Sales& operator=(const Sales&) = delete;
  ~Sales() { stop(); }

  void stop() {
    catalog.stop();
    queue.stop();
    canceller.stop();
    rooms.stop();
    writers.stop();
    test_provider.stop();
    if (stripe) stripe->stop();
  }

  Clock clock;
  Venues venues;
  Catalog catalog;
  Writers writers;
  Rooms rooms;
  TestProvider test_provider;
  std::unique_ptr<Provider> stripe;
  Checkout checkout;
  PaymentQueue queue;
  EventCanceller canceller;
  Sweeper sweeper;
};

/// The threads for each kind of work that waits on the database outside a batch.
struct Desks {
  explicit Desks(const std::string& url)
      : signing_in{url, {.name = "sign-in", .threads = 4, .max_queued = 5'000, .setup = keyed_lookups_setup}},
        reading{url, {.name = "reader", .threads = 3, .max_queued = 20'000, .setup = keyed_lookups_setup}},
        printing{url, {.name = "printer", .max_queued = 1'000, .setup = keyed_lookups_setup}},
        organising{url, {.name = "organiser", .threads = 2, .max_queued = 200}},
        reporting{url, {.name = "reporter", .max_queued = 50}} {}

  void stop() {
    for (auto* desk : {&signing_in, &reading, &printing, &organising, &reporting}) desk->stop();
  }

  db::Workers signing_in;
  db::Workers reading;
  db::Workers printing;
  db::Workers organising;
  db::Workers reporting;
};

std::map<std::string, Composer> composers(const SignIn& sign_in, Venues& venues, const api::Site& site) {
  auto composers = order_composers(venues, site.public_url);
  composers.emplace(sign_in_mail, sign_in.composer());
  return composers;
}

}  // namespace

struct Node::Parts {
  ServeOptions options;
  http::Server server{{.listen = options.listen, .threads = options.threads}};
  Installation home{options};
  std::vector<api::Tally> tallies{api::routes().size()};
  Sales sales{home.url, options.stripe};
  Postman postman{home.url, options.mail, composers(home.sign_in, sales.venues, options.site)};
  Desks desks{home.url};

  api::Pages pages{web_files(), options.stripe.is_set()};
  api::LiveMaps live_maps{sales.catalog};
  api::AccountRoutes accounts{options.site, home.signer,      sales.clock,      home.sign_in,   home.buyers,
                              postman,      desks.signing_in, desks.organising, options.is_demo};
  api::EventRoutes events{home.url, sales.catalog, sales.rooms, sales.clock};
  api::WaitingRoutes waiting{options.site, home.signer, sales.clock, sales.rooms, sales.writers};
  api::HoldRoutes holds{home.signer, sales.clock, sales.rooms, sales.writers, live_maps, desks.reading};
  api::OrderViews order_views{sales.clock, sales.queue};
  api::OrderRoutes orders{sales.checkout, order_views, desks.reading};
  api::RefundRoutes refunds{sales.checkout, order_views, desks.reading, desks.reporting};
  api::StripeRoutes stripe{options.stripe, sales.clock, sales.checkout, desks.reading};
  api::TicketRoutes tickets{sales.catalog, desks.reading, desks.printing};
  api::OrganiserRoutes organiser{sales.catalog, sales.venues, desks.organising, desks.reporting,
                                 options.stripe.is_set()};
  api::OperationRoutes operations{sales.catalog, sales.rooms, sales.writers, live_maps, tallies};
  api::Router router{
      {options.site,
       home.signer,
       home.keys,
       sales.clock,
       sales.catalog,
       pages,
       {accounts, events, waiting, holds, orders, refunds, stripe, tickets, organiser, operations},
       tallies}};
};

Node::Node(const ServeOptions& options) : parts_{new Parts{options}} { parts_->server.start(parts_->router); }

Node::~Node() {
  parts_->server.stop(time_to_drain);
  parts_->desks.stop();
  parts_->sales.stop();
}

std::string Node::url() const { return parts_->server.url(); }

const std::optional<std::string>& Node::new_admin_key() const { return parts_->home.keys.made_now(); }

}  // namespace usher
