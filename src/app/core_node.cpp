#include "accounts/signing_keys.hpp"
#include "api/account_routes.hpp"
#include "api/code_routes.hpp"
#include "api/draw_routes.hpp"
#include "api/drip_routes.hpp"
#include "api/hold_routes.hpp"
#include "api/installation_routes.hpp"
#include "api/invitation_routes.hpp"
#include "api/order_routes.hpp"
#include "api/organiser_routes.hpp"
#include "api/pass_routes.hpp"
#include "api/presale_routes.hpp"
#include "api/refund_routes.hpp"
#include "api/registration_routes.hpp"
#include "api/stripe_routes.hpp"
#include "api/suspect_routes.hpp"
#include "api/ticket_routes.hpp"
#include "app/cluster_links.hpp"
#include "app/front.hpp"
#include "app/node.hpp"
#include "checkout/order_mail.hpp"
#include "checkout/test_provider.hpp"
#include "cluster/edge_service.hpp"
#include "db/directory.hpp"
#include "db/migrate.hpp"
#include "payments/stripe.hpp"
#include "postgres/private_postgres.hpp"
#include "presale/invitations.hpp"
#include "sale/shard_reader.hpp"
#include "sale/sweeper.hpp"

namespace usher {
namespace {

/// The home database, migrated, and what is read from it once.
struct Home {
  explicit Home(const ServeOptions& options)
      : postgres{options.database.empty() ? std::make_unique<PrivatePostgres>(options.data) : nullptr},
        url{postgres ? postgres->url() : options.database},
        shards{options.shards},
        keys{connection, options.admin_key} {
    const db::Shard own{std::string{db::home_name}, url};
    db::claim_shard(connection, own, installation);
    shards.insert(shards.begin(), own);
    shards = db::number_shards(connection, shards);
  }

  static db::Connection migrated(const std::string& url) {
    db::Connection connection{url};
    db::migrate(connection);
    return connection;
  }

  std::unique_ptr<PrivatePostgres> postgres;
  std::string url;
  db::Connection connection{migrated(url)};
  std::string installation{db::installation_id(connection)};
  db::Shards shards;
  ApiKeys keys;
  Buyers buyers{connection};
  SignIn sign_in{connection};
};

/// Keeps Memory up to date.
struct Readers {
  Readers(Home& home, Memory& memory) : catalog{memory.catalog} {
    memory.guard.blocks.follow(home.connection);
    try {
      for (const auto& shard : home.shards) {
        auto& reader = shards.emplace_back(shard, home.installation, catalog, venues, memory.clock);
        catalog.add_source(shard.number, "db " + shard.name, [&reader] { reader.refresh(); });
      }
    } catch (const std::exception&) {
      catalog.stop();
      throw;
    }
    keys_and_blocks.emplace("keys", std::chrono::milliseconds{500}, [&] {
      memory.signer.set_keys(keys_in(read_signing_keys(home.connection)));
      memory.guard.blocks.follow(home.connection);
    });
  }

  Readers(const Readers&) = delete;
  Readers& operator=(const Readers&) = delete;
  ~Readers() { catalog.stop(); }

  Catalog& catalog;
  Venues venues;
  std::deque<ShardReader> shards;
  std::optional<Ticker> keys_and_blocks;
};

/// Everything that sells. The parts call each other from their threads, so all stop before any is gone.
struct Sales {
  Sales(const db::Shards& shards, Memory& memory, Venues& venues, ClusterLinks& links,
        const StripeOptions& stripe_options)
      : catalog{memory.catalog},
        writers{shards, venues},
        doorkeepers{shards, Doorkeeper::Parts{catalog, memory.rooms, writers, memory.clock,
                                              std::bind_front(&ClusterLinks::note, &links)}},
        test_provider{shards},
        stripe{stripe_options.is_set() ? std::make_unique<StripeProvider>(stripe_options) : nullptr},
        checkout{writers, memory.rooms, test_provider, stripe.get()},
        cards{test_provider, stripe.get()},
        shares{stripe_options.rate},
        queues{shards, catalog, memory.rooms, checkout, memory.clock, shares},
        cancellers{shards, catalog, checkout},
        sweepers{shards, writers} {}

  Sales(const Sales&) = delete;
  Sales& operator=(const Sales&) = delete;
  ~Sales() { stop(); }

  void stop() {
    catalog.stop();
    queues.stop();
    cancellers.stop();
    doorkeepers.stop();
    writers.stop();
    test_provider.stop();
    if (stripe) stripe->stop();
  }

  void read_gauges(const db::Shards& shards, std::vector<api::Reading>& readings) const {
    const auto add = [&](const char* name, const char* help, std::uint64_t value,
                         decltype(api::Reading::labels) labels = {}) {
      readings.push_back({name, help, static_cast<double>(value), std::move(labels)});
    };
    for (const auto& sale : catalog.all()) {
      add("usher_batches_total", "Batches that this process committed, by event",
          writers.batches_of(sale->event->id), {{"event", sale->event->settings.slug}});
    }
    for (const auto& shard : shards) {
      add("usher_shard_up", "Whether the database answered lately", catalog.is_current(shard.number) ? 1 : 0,
          {{"shard", shard.name}});
    }
    add("usher_batched_requests_total", "Requests in committed batches", writers.totals().requests);
    add("usher_failed_batches_total", "Batches that failed", writers.totals().failed_batches);
    add("usher_database_statements_total", "Statements sent to PostgreSQL", db::statements_sent());
  }

  Catalog& catalog;
  Writers writers;
  Doorkeepers doorkeepers;
  TestProvider test_provider;
  std::unique_ptr<Provider> stripe;
  Checkout checkout;
  Cards cards;
  StripeShares shares;
  PaymentQueues queues;
  db::PerShard<EventCanceller> cancellers;
  db::PerShard<Sweeper> sweepers;
};

/// The threads for each kind of work that waits on a database outside a batch.
struct Desks {
  using Options = db::Workers::Options;

  explicit Desks(const db::Shards& shards)
      : signing_in{shards.front(),
                   {.name = "sign-in", .threads = 4, .max_queued = 5'000, .setup = keyed_lookups_setup}},
        registering{shards.front(), {.name = "registrar", .threads = 3, .max_queued = 5'000}},
        drawing{shards, Options{.name = "drawer", .max_queued = 5'000}},
        reading{shards,
                Options{.name = "reader", .threads = 3, .max_queued = 20'000, .setup = keyed_lookups_setup}},
        printing{shards, Options{.name = "printer", .max_queued = 1'000, .setup = keyed_lookups_setup}},
        organising{shards, Options{.name = "organiser", .threads = 2, .max_queued = 200}},
        reporting{shards, Options{.name = "reporter", .max_queued = 50}} {}

  void stop() {
    signing_in.stop();
    registering.stop();
    for (auto* desk : {&drawing, &reading, &printing, &organising, &reporting}) desk->stop();
  }

  db::Workers signing_in;
  db::Workers registering;
  db::Desk drawing;
  db::Desk reading;
  db::Desk printing;
  db::Desk organising;
  db::Desk reporting;
};

/// Mail about an order is queued in its shard, and all other mail at home.
struct Post {
  Post(const ServeOptions& options, const Home& home, const Memory& memory, Venues& venues)
      : addresses{home.url} {
    for (const auto& shard : home.shards) {
      auto composers = order_composers(venues, addresses, options.site.public_url);
      if (shard.number == 0) {
        composers.emplace(sign_in_mail, home.sign_in.composer());
        composers.emplace(invitation_mail, invitation_composer(memory.signer, home.buyers, memory.catalog,
                                                               options.site.public_url));
      }
      postmen.emplace_back(shard.url, options.mail, composers);
    }
  }

  AddressBook addresses;
  /// Home's comes first.
  std::deque<Postman> postmen;
};

class CoreNode final : public Node {
 public:
  explicit CoreNode(ServeOptions options) : options_{std::move(options)} {
    front_.gauges.emplace_back([this](auto& readings) { sales_.read_gauges(home_.shards, readings); });
    front_.gauges.emplace_back([this](auto& readings) { links_.read_gauges(readings); });
    server_.start(router_);
  }

  ~CoreNode() override {
    server_.stop(time_to_drain);
    presales_.stop();
    desks_.stop();
    if (for_edges_) for_edges_->stop();
    sales_.stop();
  }

  [[nodiscard]] std::string url() const override { return server_.url(); }
  [[nodiscard]] std::optional<std::string> new_admin_key() const override { return home_.keys.made_now(); }

 private:
  api::Router::Parts routing() {
    auto parts =
        front_.routing(options_.role == Role::worker ? api::Reach::worker : api::Reach::core, accounts_,
                       codes_, draws_, drip_, holds_, installation_, orders_, organiser_, passes_,
                       presale_routes_, invitations_, registrations_, refunds_, stripe_, suspects_, tickets_);
    if (options_.role == Role::core) {
      parts.for_edges = &for_edges_.emplace(
          home_.shards,
          cluster::EdgeService::Parts{options_.cluster_key, home_.installation, memory_.signer, home_.keys,
                                      memory_.guard.blocks, memory_.clock, memory_.catalog, memory_.rooms,
                                      sales_.doorkeepers, options_.stripe.is_set()});
    }
    return parts;
  }

  ServeOptions options_;
  http::Server server_{{.listen = options_.listen, .threads = options_.threads}};
  Home home_{options_};
  Memory memory_{options_.guard, keys_in(read_signing_keys(home_.connection))};
  Readers readers_{home_, memory_};
  ClusterLinks links_{options_, home_.shards, home_.installation, memory_};
  Sales sales_{home_.shards, memory_, readers_.venues, links_, options_.stripe};
  Presales presales_{home_.url, memory_.clock};
  DrawnLists drawn_lists_;
  Post post_{options_, home_, memory_, readers_.venues};
  Desks desks_{home_.shards};
  Front front_{options_, memory_, home_.keys, home_.shards, &desks_.reporting, options_.stripe.is_set()};

  api::AccountRoutes accounts_{
      options_.site,   memory_.signer,        memory_.clock,     home_.sign_in,
      home_.buyers,    post_.postmen.front(), desks_.signing_in, desks_.organising.home(),
      options_.is_demo};
  api::CodeRoutes codes_{memory_.rooms, sales_.writers, desks_.organising};
  api::DrawRoutes draws_{presales_,       drawn_lists_,      memory_.catalog,
                         readers_.venues, desks_.organising, desks_.drawing};
  api::DripRoutes drip_{memory_.clock, front_.entrance, sales_.writers, desks_.reading};
  api::HoldRoutes holds_{memory_.signer, memory_.clock,  front_.entrance,
                         memory_.rooms,  sales_.writers, desks_.reading};
  api::InstallationRoutes installation_{home_.shards, memory_.catalog, desks_.organising.home()};
  api::OrderViews order_views_{memory_.clock, sales_.queues};
  api::OrderRoutes orders_{sales_.checkout, order_views_, desks_.reading};
  api::OrganiserRoutes organiser_{home_.shards,      memory_.catalog,  readers_.venues,
                                  desks_.organising, desks_.reporting, options_.stripe.is_set()};
  api::PassRoutes passes_{options_.site, memory_.signer, memory_.rooms, sales_.doorkeepers, sales_.writers};
  api::PresaleRoutes presale_routes_{presales_,
                                     memory_.clock,
                                     memory_.catalog,
                                     desks_.organising.home(),
                                     desks_.reporting.home(),
                                     options_.stripe.is_set()};
  api::InvitationRoutes invitations_{presales_, drawn_lists_, memory_.signer, home_.buyers,
                                     desks_.reporting.home()};
  api::RegistrationRoutes registrations_{presales_,     drawn_lists_,      memory_.signer,
                                         memory_.clock, memory_.catalog,   front_.entrance,
                                         sales_.cards,  desks_.registering};
  api::RefundRoutes refunds_{sales_.checkout, order_views_, desks_.reading, desks_.reporting};
  api::StripeRoutes stripe_{options_.stripe, memory_.clock, sales_.checkout, desks_.reading};
  api::SuspectRoutes suspects_{memory_.guard.blocks, sales_.checkout, desks_.organising, desks_.reporting};
  api::TicketRoutes tickets_{memory_.catalog, desks_.reading, desks_.printing};
  std::optional<cluster::EdgeService> for_edges_;
  api::Router router_{routing()};
};

}  // namespace

std::unique_ptr<Node> start_core(const ServeOptions& options) { return std::make_unique<CoreNode>(options); }

}  // namespace usher
